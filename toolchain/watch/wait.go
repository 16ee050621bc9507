package watch

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"rules_jsld/toolchain/resolve"
)

// An edit starts a build at once. A file that is empty or gone is most often halfway through being
// saved, and files that come and go do so in crowds, so those wait for a pause, though not for ever.
const (
	pause        = 25 * time.Millisecond
	longestDelay = time.Second
)

// Wait blocks until something that was read has changed. It returns the sources that were edited,
// or nothing if the change calls for a new tree.
func (t *Tree) Wait(ctx context.Context) (edited []string, err error) {
	var firstSeen time.Time
	for paused := false; t.failure == nil; {
		t.drain()
		sources, midSave := t.review()
		var timeout <-chan time.Time
		switch outdated := t.Outdated(); {
		case (outdated || midSave) && !paused && (firstSeen.IsZero() || time.Since(firstSeen) < longestDelay):
			if timeout = time.After(pause); firstSeen.IsZero() {
				firstSeen = time.Now()
			}
		case outdated:
			return nil, nil
		case sources != nil:
			for _, n := range sources {
				delete(n.sources, n.base) // Nothing depends on it until it is read again.
				edited = append(edited, n.String())
			}
			return edited, nil
		default:
			firstSeen = time.Time{}
		}
		paused = false
		select {
		case event := <-t.watcher.Events:
			t.note(event)
		case <-t.watcher.Errors:
			t.lost = true
		case <-timeout:
			paused = true
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, t.failure
}

// Outdated reports whether the changes that Wait has seen could alter what an import means.
func (t *Tree) Outdated() bool {
	for n := range t.moved {
		if n.sought[n.base] || n.sought[""] && !isHidden(n.base) {
			return true
		}
	}
	return t.lost
}

// isHidden reports whether a pattern such as ./pages/* passes over a name.
func isHidden(base string) bool { return base[0] == '.' }

func (t *Tree) drain() {
	for {
		select {
		case event := <-t.watcher.Events:
			t.note(event)
		case <-t.watcher.Errors: // The system's queue overflowed.
			t.lost = true
		default:
			return
		}
	}
}

func (t *Tree) note(event fsnotify.Event) {
	for _, f := range t.watched[filepath.Dir(event.Name)] {
		t.touched[name{f, filepath.Base(event.Name)}] |= event.Op
	}
}

// review compares what was touched with what the build saw. Edited sources stay touched, until they are as read.
func (t *Tree) review() (edited []name, midSave bool) {
	t.reviewed.Clear()
	for n, op := range t.touched {
		if op.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) && n.listed != nil {
			if t.moved[n] = true; t.isAsListed(n) {
				delete(t.moved, n)
			}
		}
		source, isSource := n.sources[n.base]
		config, isConfig := n.configs[n.base]
		if !isSource && !isConfig {
			delete(t.touched, n)
			continue
		}
		contents, err := t.FS.ReadFile(n.String())
		now := DigestOf(contents, err)
		if t.lost = t.lost || isConfig && now != config; !isSource || now == source {
			delete(t.touched, n)
			continue
		}
		edited, midSave = append(edited, n), midSave || now == DigestOf(nil, nil)
		if err == nil {
			t.reviewed.Store(n.String(), contents)
		}
	}
	return edited, midSave
}

// isAsListed reports whether a name that was made or removed is as before. A file that took the place
// of another is, as when an editor saves by rename. A folder or link may lead anywhere.
func (t *Tree) isAsListed(n name) bool {
	kind, wasThere := n.listed[n.base]
	info, err := os.Lstat(t.onDisk(n.String()))
	if err != nil {
		return !wasThere
	}
	return wasThere && kind == resolve.FileEntry && info.Mode().IsRegular()
}
