package bazel_test

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"testing"

	"rules_jsld/tests/browser"
	"rules_jsld/tests/development"
)

func TestDevelopment(t *testing.T) {
	f := unpack(t, shared, "development")
	for name, text := range development.ReactApp() {
		f.write(name, text)
	}
	for _, name := range []string{"react", "react-dom", "react-refresh", "scheduler"} {
		check(t, os.CopyFS(f.Path(path.Join(f.folder, "node_modules", name)), os.DirFS(filepath.Join(checkout, "node_modules", name))))
	}
	t.Run("report", func(t *testing.T) {
		f := f.in(t)
		f.build("app", "--output_groups=report")
		page, err := os.ReadFile(f.outputPath("app.report.html"))
		check(t, err)
		expectIn(t, string(page), `"package":"react-dom"`, "development/main.tsx is an entry point")
	})
	t.Run("why", func(t *testing.T) {
		output, err := f.Run("run", f.label("app.why"), "--", "useCount.ts#useCount")
		check(t, err)
		expectIn(t, output, "development/Counter.tsx:4 uses useCount")
	})
	t.Run("size", func(t *testing.T) {
		output, err := f.Run("test", "--test_output=all", f.label("fits"), f.label("too_large"))
		if err == nil {
			t.Error("a bundle over its budget passed")
		}
		expectIn(t, output, "ok: //development:app is", "1 test passes and 1 fails", "error: the first load of index is", "react-dom-client.production.js")
	})
	t.Run("server", func(t *testing.T) { testDevServer(f.in(t)) })
}

// The test does as ibazel does: it runs the target's script, and tells it of each build.
func testDevServer(f fixture) {
	t, script := f.t, filepath.Join(f.t.TempDir(), "run")
	tags, err := f.Run("query", "attr(tags, ibazel_notify_changes, "+f.label("all")+")")
	check(t, err)
	expectIn(t, tags, f.label("dev"))
	_, err = f.Run("run", "--script_path="+script, f.label("dev"), "--", "--port=0")
	check(t, err)
	server := exec.Command(script)
	server.Env = append(os.Environ(), "IBAZEL_NOTIFY_CHANGES=y")
	notices, err := server.StdinPipe()
	check(t, err)
	page := browser.Start(t).Open(t, development.Start(t, server))
	edit := func(file, old, replacement string) {
		f.edit(file, old, replacement)
		fmt.Fprintln(notices, "IBAZEL_BUILD_STARTED")
		_, err := f.Run("build", f.label("dev"))
		fmt.Fprintln(notices, "IBAZEL_BUILD_COMPLETED", map[bool]string{true: "SUCCESS", false: "FAILURE"}[err == nil])
	}
	development.EditReactApp(t, page, edit)

	edit("BUILD.bazel", `bundle = ":app"`, `bundle = ":missing"`)
	page.WaitFor(development.Overlay + "?.includes('Bazel could not build')")
	f.write("added.ts", "export const word = 'Added'")
	f.write("public/added.txt", "static")
	f.edit("Counter.tsx", "import './counter.css';", "import { word } from './added';")
	f.edit("Counter.tsx", "Taps: now", "{word}")
	edit("BUILD.bazel", `bundle = ":missing"`, `bundle = ":app"`)
	page.WaitFor(development.TextIs("button", "Added 2") + " && !" + development.Overlay)
	page.WaitFor("fetch('/added.txt').then((response) => response.text()).then((text) => text === 'static')")
}
