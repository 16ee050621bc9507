package bazel_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rules_jsld/tests/browser"
	"rules_jsld/tools/workspace"
)

// buildExample builds in place, in Bazel's usual output base, so that later runs find the work done.
func buildExample(t *testing.T, name string, args ...string) workspace.Workspace {
	w := workspace.Workspace{Bazel: bazel, Dir: filepath.Join(checkout, "examples", name), Env: registryEnv(t)}
	t.Cleanup(func() { _, _ = w.Run("shutdown") })
	_, err := w.Run(append([]string{"build", "--disk_cache=" + goCache(t)}, args...)...)
	check(t, err)
	return w
}

func TestMinimalExample(t *testing.T) {
	w := buildExample(t, "minimal", "//:app", "--repo_env=JSLD_BINARY="+jsld)
	expectPrints(t, w.Path("bazel-bin/app/main.js"), "Hello, Bazel!")
	files, err := workspace.Read(w.Path("bazel-bin/app"))
	check(t, err)
	if strings.Contains(files["main.js"], "Goodbye") {
		t.Errorf("an unused export is in the bundle:\n%s", files["main.js"])
	}
}

// startServer runs an example's server until the test ends, and returns its URL.
func startServer(t *testing.T, w workspace.Workspace, program string) string {
	server := exec.CommandContext(t.Context(), w.Path("bazel-bin/"+program), "-listen=127.0.0.1:0")
	server.Stderr = os.Stderr
	stdout, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The context's end has killed it.
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	return strings.TrimSpace(strings.TrimPrefix(greeting, "Serving on "))
}

// This is also the test of the toolchain that Bazel builds from source.
func TestGoServerExample(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes minutes the first time")
	}
	w := buildExample(t, "go-server", "//:server", "--repo_env=JSLD_BINARY=")
	page := browser.Start(t).Open(t, startServer(t, w, "server_/server"))
	page.Click("button")
	page.WaitFor("document.querySelector('button').textContent === 'Clicks: 1'")
	const fetchedRoute = "performance.getEntriesByType('resource').some(({ name }) => name.includes('/Planets'))"
	if browser.Eval[bool](page, fetchedRoute) {
		t.Error("the lazy route was fetched before it was shown")
	}
	page.Click(`a[href="#planets"]`)
	if got := page.Text("li:last-child"); got != "Mars: 2" {
		t.Errorf("the lazy route shows %q", got)
	}
	if !browser.Eval[bool](page, fetchedRoute) {
		t.Error("the lazy route is not a chunk of its own")
	}
	expectNoErrors(t, page)
}

func expectNoErrors(t *testing.T, page *browser.Page) {
	t.Helper()
	if errors := page.Errors(); len(errors) > 0 {
		t.Errorf("the page threw %q", errors)
	}
}

func TestTransformExample(t *testing.T) {
	w := buildExample(t, "transform", "//:app", "--repo_env=JSLD_BINARY="+jsld)
	printed, err := exec.Command("node", "--enable-source-maps", w.Path("bazel-bin/app/main.js")).CombinedOutput()
	check(t, err)
	expectIn(t, string(printed), "Hello, Ada!")
	expectIn(t, string(printed), "/english.messages:4:1")
}

func TestGoTemplateExample(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a minute the first time")
	}
	w := buildExample(t, "go-template", "//:server", "--repo_env=JSLD_BINARY="+jsld)
	page := browser.Start(t).Open(t, startServer(t, w, "server_/server"))
	page.Click("button")
	page.Text("output")
	const look = "[getComputedStyle(document.body).gap, getComputedStyle(document.querySelector('output')).padding].join()"
	if got := browser.Eval[string](page, look); got != "8px,12px" {
		t.Errorf("the styles of the entry and of the lazy chunk give %s", got)
	}
	if status := browser.Eval[int](page, "fetch(document.scripts[0].src + '.map').then((response) => response.status)"); status != 404 {
		t.Errorf("the server answers %d for a hidden source map", status)
	}
}

// This is also the test of Gazelle under Bazel.
func TestMonorepoExample(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes minutes the first time")
	}
	flags := []string{"--repo_env=JSLD_BINARY=" + jsld, "--disk_cache=" + goCache(t)}
	w := buildExample(t, "monorepo", "//...", flags[0])
	run := func(command string, args ...string) string {
		output, err := w.Run(slices.Concat([]string{command}, flags, args)...)
		check(t, err)
		return output
	}
	run("run", "//:gazelle", "--", "-mode=diff")
	expectIn(t, run("run", "//cli:price", "--", "250"), "€2.50")
	expectIn(t, run("test", "//..."), "2 tests pass")
	for service, want := range map[string]string{"shop": "Kettle: €24.50", "stock": "Teapot: sold out"} {
		page := browser.Start(t).Open(t, startServer(t, w, service+"/"+service+"_/"+service))
		if got := page.Text("li:last-child"); got != want {
			t.Errorf("%s shows %q, want %q", service, got, want)
		}
		expectNoErrors(t, page)
	}
}
