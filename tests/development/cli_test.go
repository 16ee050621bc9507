package development

import (
	"bufio"
	"os"
	"strings"
	"testing"

	"rules_jsld/tools/workspace"
)

func TestProductionHasNoHotReplacement(t *testing.T) {
	files := ReactApp()
	files["main.tsx"] += "import './vite.js'; import './webpack.js'; import './exporting.js'; import './quoting.js';"
	files["vite.js"] = "if (import.meta.hot) import.meta.hot.accept(() => GUARDED()); import.meta.hot?.dispose(GUARDED)"
	files["webpack.js"] = "import './vite.js'; if (module.hot) { module.hot.accept('./vite.js', GUARDED) }"
	files["exporting.js"] = "export const a = 1; if (module.hot) module.hot.accept(GUARDED)"
	files["quoting.js"] = "console.log('module.hot is text', module.hot)"
	p := newProject(t, files)
	for _, minify := range []string{"--minify", "--minify=false"} {
		p.run("bundle", "main.tsx", "--outdir=dist", "--external=react", "--external=react-dom", minify)
		output, err := workspace.Read(p.Path("dist"))
		check(t, err)
		expectIn(t, output["main.js"], "module.hot is text")
		unwanted := []string{"$refresh", "$jsld", "WebSocket", "import.meta.hot", "module.hot.accept"}
		if minify == "--minify" {
			unwanted = append(unwanted, "GUARDED")
		}
		for _, text := range unwanted {
			if strings.Contains(output["main.js"], text) {
				t.Errorf("with %s, the bundle holds %s:\n%s", minify, text, output["main.js"])
			}
		}
	}
}

func TestCommandLine(t *testing.T) {
	p := newProject(t, map[string]string{"main.js": "console.log(1)", "broken.js": "console.log("})
	expectIn(t, p.run("--version"), "jsld 0.")
	expectIn(t, p.run("--help"), "jsld bundle", "jsld serve")
	expectIn(t, p.run("bundle", "--help"), "Examples:", "--watch", "--report")
	expectIn(t, p.run("serve", "--help"), "Examples:", "--proxy")
	summary := p.run("bundle", "main.js", "--outdir=dist", "--minify")
	expectIn(t, summary, "main.js", "16 B", "Wrote 1 file")
	failure, err := p.command("bundle", "broken.js", "--outdir=dist").CombinedOutput()
	if err == nil || strings.Contains(summary+string(failure), "\x1b") {
		t.Errorf("into a pipe, it gave %v and %q", err, summary+string(failure))
	}
}

func TestWatchCommand(t *testing.T) {
	p := newProject(t, map[string]string{"main.js": "console.log('one')"})
	watcher := p.command("bundle", "main.js", "--outdir=dist", "--watch", "--cpuprofile=profiles/cpu")
	stderr, err := watcher.StderrPipe()
	check(t, err)
	check(t, watcher.Start())
	defer watcher.Process.Kill()
	lines := bufio.NewScanner(stderr)
	expect := func(message, output string) {
		t.Helper()
		for lines.Scan() && !strings.Contains(lines.Text(), message) {
		}
		text, err := os.ReadFile(p.Path("dist/main.js"))
		check(t, err)
		expectIn(t, lines.Text(), message)
		expectIn(t, string(text), output)
	}
	expect("Wrote 1 file", "one")
	p.edit("main.js", "'one'", "'two")
	expect("main.js:1:", "one")
	p.edit("main.js", "'two", "'two'")
	expect("Wrote 1 file", "two")
	check(t, watcher.Process.Signal(os.Interrupt))
	check(t, watcher.Wait())
	if p.files("profiles")["cpu"] == "" {
		t.Error("it left no profile")
	}
}
