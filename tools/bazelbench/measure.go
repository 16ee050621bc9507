package main

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rules_jsld/tools/syntheticapp"
	"rules_jsld/tools/workspace"
)

// benchmark is a workspace, and the one module in it that gets edited.
type benchmark struct {
	workspace.Workspace
	scratch        string // a folder for other files
	leaf, leafText string
	edits          int
}

// contender is one way to build the app, with its times.
type contender struct {
	name, target string
	flags        []string
	editRuns     map[string]int // the actions that an edit must run

	cleans     []time.Duration
	edit, idle time.Duration
	printed    string
}

func (c *contender) args() []string { return append([]string{"//:" + c.target}, c.flags...) }

func newContenders() []*contender {
	compileAndLink := map[string]int{"JsCompile": 1, "JsLink": 1}
	return []*contender{
		{name: "esbuild, one action", target: "esbuild", flags: []string{"--strategy=Esbuild=sandboxed"}, editRuns: map[string]int{"Esbuild": 1}},
		{name: "jsld, action per module", target: "app", editRuns: compileAndLink},
		{name: "jsld, batched", target: "app", flags: []string{"--@rules_jsld//rules:batch"}, editRuns: compileAndLink},
	}
}

func (b *benchmark) run() error {
	contenders := newContenders()
	for range *cleans { // They take turns, since Bazel's JIT makes each build faster than the last.
		for _, c := range contenders {
			elapsed, err := b.time(b.clean, c.args())
			if err != nil {
				return err
			}
			c.cleans = append(c.cleans, elapsed)
		}
	}
	peer := contenders[0]
	fmt.Printf("%-24s %9s %9s %9s %16s %14s\n", "", "clean", "edit", "no change", "edit vs esbuild", "vs no change")
	for _, c := range contenders {
		if err := b.measureEdits(c); err != nil {
			return err
		}
		if c.printed != peer.printed || !strings.Contains(c.printed, b.marker()) {
			return fmt.Errorf("%s: the bundle printed %q after the edit to %s, and esbuild's %q", c.name, c.printed, b.marker(), peer.printed)
		}
		fmt.Printf("%-24s %7.2f s %7.2f s %7.2f s %7.1fx as fast %6.1fx as long\n", c.name,
			median(c.cleans).Seconds(), c.edit.Seconds(), c.idle.Seconds(), float64(peer.edit)/float64(c.edit), float64(c.edit)/float64(c.idle))
	}
	return nil
}

func (b *benchmark) measureEdits(c *contender) (err error) {
	const warmUps = 3
	args := c.args()
	b.edits = 0
	if _, err := b.time(b.edit, args); err != nil { // Another contender built last.
		return err
	}
	if err := b.checkEdit(c, args); err != nil {
		return err
	}
	for _, count := range []int{warmUps, *runs} {
		if c.edit, err = b.median(count, b.edit, args); err != nil {
			return err
		}
	}
	if c.idle, err = b.median(*runs, func() error { return nil }, args); err != nil {
		return err
	}
	c.printed, err = b.runBundle(c.target)
	return err
}

// runBundle returns what a bundle prints in Node.
func (b *benchmark) runBundle(target string) (string, error) {
	files, err := workspace.Read(b.Path("bazel-bin/" + target))
	if err != nil {
		return "", err
	}
	files["package.json"] = `{"type": "module"}` // Outside a package, Node takes .js files for CommonJS.
	copied := workspace.Workspace{Dir: filepath.Join(b.scratch, "run", target)}
	if err := copied.Write(files); err != nil {
		return "", err
	}
	output, err := exec.Command("node", copied.Path(strings.TrimSuffix(*entry, filepath.Ext(*entry))+".js")).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("running //:%s in Node: %w\n%s", target, err, output)
	}
	return string(output), err
}

// checkEdit fails unless an edit runs only what it should.
func (b *benchmark) checkEdit(c *contender, args []string) error {
	if err := b.edit(); err != nil {
		return err
	}
	actions, err := b.Build(args...)
	if err != nil {
		return err
	}
	if ran := workspace.Count(actions); !maps.Equal(ran, c.editRuns) {
		return fmt.Errorf("%s: one edit ran %v, and should run %v", c.name, ran, c.editRuns)
	}
	return nil
}

func (b *benchmark) clean() error {
	_, err := b.Run("clean")
	return err
}

// time calls prepare, and then times a build from the client's start to its exit.
func (b *benchmark) time(prepare func() error, args []string) (time.Duration, error) {
	if err := prepare(); err != nil {
		return 0, err
	}
	start := time.Now()
	_, err := b.Run(append([]string{"build"}, args...)...)
	return time.Since(start), err
}

// median times several such builds.
func (b *benchmark) median(count int, prepare func() error, args []string) (_ time.Duration, err error) {
	times := make([]time.Duration, count)
	for i := range times {
		if times[i], err = b.time(prepare, args); err != nil {
			return 0, err
		}
	}
	return median(times), nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func (b *benchmark) edit() error {
	b.edits++
	return b.Write(map[string]string{b.leaf: strings.ReplaceAll(b.leafText, syntheticapp.Marker, b.marker())})
}

func (b *benchmark) marker() string { return fmt.Sprint("EDIT_", b.edits) }
