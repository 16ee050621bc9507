package development

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"rules_jsld/tests/browser"
	"rules_jsld/tools/syntheticapp"
	"rules_jsld/tools/workspace"
)

var (
	modules = flag.Int("modules", 10000, "The size of the app that BenchmarkSaveToPage generates.")
	app     = flag.String("app", "", "A folder with an app to use in its place: entry.tsx for esbuild, page.tsx to serve, and a component that shows "+syntheticapp.Marker+".")
)

// BenchmarkSaveToPage times an edit, from the write to the change in the page's DOM, beside a cold build by esbuild.
func BenchmarkSaveToPage(b *testing.B) {
	files, err := syntheticapp.Generate(*modules, 1)
	if *app != "" {
		files, err = workspace.Read(*app)
	}
	check(b, err)
	var leaf string
	for name, text := range files {
		if strings.Contains(text, syntheticapp.Marker) {
			leaf = name
		}
	}
	p := newProject(b, files).withPackages()
	esbuild := median(3, func(int) time.Duration {
		start := time.Now()
		build := exec.Command(p.Path("node_modules/.bin/esbuild"), "entry.tsx", "--bundle", "--splitting", "--format=esm", "--minify", "--sourcemap", "--outdir="+b.TempDir())
		build.Dir = p.Dir
		check(b, build.Run())
		return time.Since(start)
	})

	chromium, start := browser.Start(b), time.Now()
	page := chromium.Open(b, p.serve("page.tsx"))
	page.WaitFor(fmt.Sprintf("document.body.innerHTML.includes(%q)", syntheticapp.Marker))
	firstPage := time.Since(start)
	browser.Eval[bool](page, `!!new MutationObserver(() => window.changed?.(Date.now()))
		.observe(document.body, { subtree: true, attributes: true, characterData: true, childList: true })`)
	edits := 0
	save := func(extra string) time.Duration {
		edits++
		marker := fmt.Sprint("edit-", edits)
		browser.Eval[bool](page, "!!(window.changedAt = new Promise((resolve) => (window.changed = resolve)))")
		time.Sleep(200 * time.Millisecond) // Nobody saves again at once, and the last edit's garbage is still being collected.
		start := time.Now()
		check(b, os.WriteFile(p.Path(leaf), []byte(strings.Replace(files[leaf], syntheticapp.Marker, marker, 1)+extra), 0o666))
		took := time.UnixMilli(browser.Eval[int64](page, "changedAt")).Sub(start)
		if !browser.Eval[bool](page, fmt.Sprintf("document.body.innerHTML.includes(%q)", marker)) {
			b.Fatalf("the page changed, but does not show %s", marker)
		}
		return took
	}
	edit := median(15, func(int) time.Duration { return save("") })
	// A new import makes the server follow the whole graph again.
	rewire := median(5, func(i int) time.Duration {
		return save(fmt.Sprintf("import { useId as id%d } from 'react'; id%[1]d;", i))
	})

	b.ReportMetric(0, "ns/op")
	for unit, took := range map[string]time.Duration{"edit-ms": edit, "new-import-ms": rewire, "first-page-ms": firstPage, "cold-esbuild-ms": esbuild} {
		b.ReportMetric(float64(took.Milliseconds()), unit)
	}
	b.ReportMetric(float64(esbuild)/float64(edit), "times-faster")
}

func median(runs int, measure func(run int) time.Duration) time.Duration {
	times := make([]time.Duration, runs)
	for i := range times {
		times[i] = measure(i)
	}
	slices.Sort(times)
	return times[runs/2]
}
