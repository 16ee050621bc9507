package main

import (
	"fmt"
	"time"

	"rules_jsld/tools/workspace"
)

// runRemote times builds against a remote cache: one that fills it, one that finds everything there, and edits.
func (b *benchmark) runRemote() error {
	cache, stop, err := workspace.StartCache(b.scratch, *latency)
	if err != nil {
		return err
	}
	defer stop()
	fmt.Printf("%-24s %12s %12s %9s\n", "", "empty cache", "full cache", "edit")
	for i, c := range newContenders() {
		// A path of its own gives each an empty cache. Waiting on the network takes no core, so many jobs pay.
		args := append(c.args(), fmt.Sprintf("--remote_cache=%s/%d", cache, i), "--jobs=64")
		var times [3]time.Duration
		for step, prepare := range []func() error{b.clean, b.clean, b.edit} {
			if times[step], err = b.median([]int{1, 1, *runs}[step], prepare, args); err != nil {
				return err
			}
		}
		if err := b.checkEdit(c, args); err != nil {
			return err
		}
		fmt.Printf("%-24s %10.2f s %10.2f s %7.2f s\n", c.name, times[0].Seconds(), times[1].Seconds(), times[2].Seconds())
	}
	return nil
}
