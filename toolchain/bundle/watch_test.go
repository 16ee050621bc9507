package bundle

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rules_jsld/toolchain/devlink"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/options"
	"rules_jsld/tools/churn"
	"rules_jsld/tools/workspace"
)

// watched is a project with a watcher on it.
type watched struct {
	workspace.Workspace
	t       *testing.T
	opts    options.Bundle
	builder *Builder

	lock    sync.Mutex
	reports []Rebuild
	served  string // by a development link that follows the same files
}

var entries = []options.Entry{{Path: "main.js"}}

func startWatching(t *testing.T, files map[string]string) *watched {
	folder := workspace.Workspace{Dir: t.TempDir()}
	if err := folder.Write(files); err != nil {
		t.Fatal(err)
	}
	return watchFolder(t, folder.Dir)
}

func watchFolder(t *testing.T, dir string) *watched {
	w := &watched{Workspace: workspace.Workspace{Dir: dir}, t: t, opts: options.Default()}
	w.opts.Sourcemap = "linked"
	var err error
	w.builder, err = New(w.Dir, w.opts, entries)
	w.check(err)
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		done <- w.builder.Watch(ctx, w.Path("dist"), func(r Rebuild) {
			w.lock.Lock()
			defer w.lock.Unlock()
			w.reports = append(w.reports, r)
		})
	}()
	go func() {
		done <- w.develop(ctx, func(text string) {
			w.lock.Lock()
			defer w.lock.Unlock()
			w.served = text
		})
	}()
	t.Cleanup(func() {
		stop()
		w.check(errors.Join(<-done, <-done))
	})
	w.expectCold("the start")
	return w
}

// develop passes on the script of each development link, or nothing if it fails.
func (w *watched) develop(ctx context.Context, publish func(script string)) error {
	builder, err := New(w.Dir, w.opts.ForDevelopment(), entries)
	if err != nil {
		return err
	}
	return builder.Develop(ctx, "/", func(site *devlink.Site, _ diag.List) {
		var script strings.Builder
		if site != nil {
			_ = site.Scripts["main.js"].Write(&script)
		}
		publish(script.String())
	})
}

func (w *watched) serves(script string) bool {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.served == script
}

func (w *watched) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *watched) write(name, text string) { w.check(w.Write(map[string]string{name: text})) }

func (w *watched) saveByRename(name, text string) {
	w.write(name+".saving", text)
	w.check(os.Rename(w.Path(name+".saving"), w.Path(name)))
}

func (w *watched) history() []Rebuild {
	w.lock.Lock()
	defer w.lock.Unlock()
	return slices.Clone(w.reports)
}

// expectCold waits until the watcher's output, or its errors, are those of a fresh build.
func (w *watched) expectCold(after string) {
	w.t.Helper()
	cold, err := New(w.Dir, w.opts, entries)
	w.check(err)
	result, problems := cold.Build(w.t.Context())
	want := map[string]string{}
	if result != nil {
		for _, f := range result.Files {
			var text strings.Builder
			_, _ = f.WriteTo(&text)
			want[f.Path] = text.String()
		}
	}
	var script string
	once, stop := context.WithCancel(w.t.Context())
	w.check(w.develop(once, func(text string) { script = text; stop() }))
	stop()
	// Hints list a folder's files, of which a watcher follows only those that matter.
	texts := func(r Rebuild) (list []string) {
		for _, d := range r.Problems {
			list = append(list, fmt.Sprint(d.Location, d.Text))
		}
		return list
	}
	var last Rebuild
	var got map[string]string
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if reports := w.history(); len(reports) > 0 {
			last = reports[len(reports)-1]
			got, _ = workspace.Read(w.Path("dist"))
			delete(got, "notes.txt")
			if slices.Equal(texts(last), texts(Rebuild{Problems: problems})) && (result == nil || maps.Equal(got, want)) && w.serves(script) {
				return
			}
		}
	}
	w.t.Fatalf("after %s, the watcher has\n%s%q\nand a fresh build has\n%s%q\nThe development links agree: %t",
		after, last.Problems, got, problems, want, w.serves(script))
}

func TestEditRedoesLittle(t *testing.T) {
	w := startWatching(t, map[string]string{
		"main.js": `import("./a.js"); import("./b.js")`, "a.js": `console.log("a")`, "b.js": `console.log("b")`, "dist/notes.txt": "mine",
	})
	before, compiled := len(w.history()), w.builder.Compiled()
	// Neither a file that nothing imports, nor a save that changes nothing, starts a build.
	w.write("unrelated.js", "")
	w.saveByRename("b.js", `console.log("b")`)
	w.saveByRename("a.js", `console.log("A")`)
	w.expectCold("an edit")
	w.saveByRename("a.js", `console.log("AA")`)
	w.expectCold("another edit")
	for len(w.history()) < before+2 {
		time.Sleep(time.Millisecond)
	}

	reports := w.history()[before:]
	if len(reports) != 2 || w.builder.Compiled() != compiled+2 {
		t.Fatalf("two edits took %d builds and %d compiles", len(reports), w.builder.Compiled()-compiled)
	}
	var written []string
	for _, f := range reports[0].Written {
		written = append(written, f.Path[:1]+filepath.Ext(f.Path))
	}
	if got := strings.Join(written, " "); !strings.HasPrefix(got, "a.js m.js a.map") || strings.Contains(got, "b.") {
		t.Errorf("an edit of a.js wrote %s", got)
	}
	if _, err := os.Stat(w.Path("dist/notes.txt")); err != nil {
		t.Errorf("a file that the watcher did not write is gone: %v", err)
	}
}

func TestBrokenEditKeepsTheOutput(t *testing.T) {
	w := startWatching(t, map[string]string{"main.js": `console.log(1)`})
	good, _ := workspace.Read(w.Path("dist"))
	w.saveByRename("main.js", `console.log(`)
	w.expectCold("a syntax error")
	if now, _ := workspace.Read(w.Path("dist")); !maps.Equal(now, good) {
		t.Errorf("the output became %q", now)
	}
	w.check(os.RemoveAll(w.Path("dist")))
	w.write("main.js", `console.log(1)`)
	w.expectCold("mending it, with the output deleted")
}

func TestInputMapIsFollowed(t *testing.T) {
	inputMap := func(source string) string {
		return `{"version":3,"sources":["` + source + `"],"sourcesContent":["x"],"names":[],"mappings":"AAAA"}`
	}
	w := startWatching(t, map[string]string{"main.js": "console.log(1)\n//# sourceMappingURL=main.js.map", "main.js.map": inputMap("a.ts")})
	w.write("main.js.map", inputMap("b.ts"))
	w.expectCold("a change to the map alone")
}

func TestWarmEqualsCold(t *testing.T) {
	dir := t.TempDir()
	project := churn.New(t, dir)
	w := watchFolder(t, dir)
	project.Run(func(what string, broken bool) {
		if broken || project.IntN(4) > 0 { // Otherwise the next change lands during the build.
			w.expectCold(what)
		}
	})
	w.expectCold("the last step")
}
