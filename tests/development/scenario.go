// Package development tests the development loop through the jsld program, in Chromium. It also holds
// what the tests under Bazel, and the benchmark, share with those.
package development

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"rules_jsld/tests/browser"
)

//go:embed testdata/react.txtar
var reactApp []byte

// ReactApp returns the files of the app that EditReactApp edits. Its entry is index.html.
func ReactApp() map[string]string { return filesOf(txtar.Parse(reactApp)) }

func filesOf(archive *txtar.Archive) map[string]string {
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

// Start runs a server until the test ends, and returns the URL that it announces.
func Start(t testing.TB, server *exec.Cmd) string {
	t.Helper()
	server.Stderr = t.Output()
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	if err == io.EOF {
		t.Fatal("the server ended before it listened")
	}
	return strings.TrimSpace(strings.TrimPrefix(greeting, "Serving on "))
}

// TextIs is an expression for whether an element has some text.
func TextIs(selector, text string) string {
	return fmt.Sprintf("document.querySelector(%q)?.textContent === %q", selector, text)
}

// StyleIs is an expression for whether a property of an element's style has some value.
func StyleIs(selector, property, value string) string {
	return fmt.Sprintf("getComputedStyle(document.querySelector(%q)).getPropertyValue(%q) === %q", selector, property, value)
}

// Overlay is an expression for the text of the errors that a page shows, or undefined.
const Overlay = "document.querySelector('jsld-overlay')?.shadowRoot.querySelector('pre').textContent"

// EditReactApp checks what every development server owes a page that shows ReactApp.
// edit replaces text in one of the app's files, and lets the server know.
func EditReactApp(t *testing.T, page *browser.Page, edit func(file, old, replacement string)) {
	page.Click("button")
	page.Click("button")
	page.WaitFor(TextIs("button", "Clicks: 2"))
	browser.Eval[bool](page, "window.neverReloaded = true")

	edit("Counter.tsx", "Clicks:", "Presses:")
	page.WaitFor(TextIs("button", "Presses: 2"))

	edit("counter.css", "rgb(255, 0, 0)", "rgb(0, 0, 255)")
	page.WaitFor(StyleIs("button", "color", "rgb(0, 0, 255)"))
	edit("page.css", "3px", "7px")
	page.WaitFor(StyleIs("body", "margin-top", "7px"))

	edit("Counter.tsx", "Presses:", "Taps: {<")
	page.WaitFor(Overlay + "?.includes('Counter.tsx:')")
	page.WaitFor(TextIs("button", "Presses: 2"))
	edit("Counter.tsx", "{<", "now")
	page.WaitFor(TextIs("button", "Taps: now 2") + " && !" + Overlay)

	if !browser.Eval[bool](page, "!!window.neverReloaded") {
		t.Error("the page was reloaded")
	}
	if errors := page.Errors(); len(errors) > 0 {
		t.Errorf("the page threw %q", errors)
	}
}
