package development

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"rules_jsld/tests/browser"
	"rules_jsld/tools/workspace"
)

func testReport(t *testing.T, b *browser.Browser) {
	p := newProject(t, map[string]string{
		"main.js":    "import 'twice'; import 'user'; import './look.css'; import { used } from './util.js';\nused(import('./lazy.js'))",
		"util.js":    "import { deep } from './<b>deep.js';\nexport const used = () => deep('</script><h1>text');",
		"<b>deep.js": "export const deep = console.log", "lazy.js": "console.log('" + strings.Repeat("lazy", 100) + "')",
		"look.css": "p { background: url(dot.svg) }", "dot.svg": "<svg/>",
		"node_modules/twice/package.json":                   `{"version": "2.0.0"}`,
		"node_modules/twice/index.js":                       "console.log(2)",
		"node_modules/user/index.js":                        "import 'twice'",
		"node_modules/user/node_modules/twice/package.json": `{"version": "1.5.0"}`,
		"node_modules/user/node_modules/twice/index.js":     "console.log(1)",
	})
	p.run("bundle", "main.js", "--outdir=plain")
	expectIn(t, p.run("bundle", "main.js", "--outdir=dist/", "--report"), "dist.report.html")
	plain, _ := workspace.Read(p.Path("plain"))
	if reported, _ := workspace.Read(p.Path("dist")); !maps.Equal(plain, reported) {
		t.Errorf("--report changed the bundle to %q", reported)
	}
	output, _ := p.command("bundle", "main.js", "--outdir=dist", "--report=util.js").CombinedOutput()
	expectIn(t, string(output), "would overwrite")

	server := httptest.NewServer(http.FileServer(http.Dir(p.Dir)))
	defer server.Close()
	page := b.Open(t, server.URL+"/dist.report.html")
	expectIn(t, page.Text("#duplicates"), "twice 2.0.0", "twice 1.5.0")
	expectIn(t, page.Text("#entries"), "main", "gzipped")
	expectIn(t, page.Text("#map"), "main.js", "lazy-", "look.css")
	page.Click(`#map div[title^="lazy.js"]`)
	expectIn(t, page.Text("#details"), "415 B", "lazy.js is loaded by import()")
	for query, want := range map[string][]string{
		"deep": {"<b>deep.js", "util.js:2 uses deep", "</script><h1>text", "main.js:2 uses used", "main.js is an entry point"},
		"dot":  {"look.css names dot.svg", "main.js is an entry point"},
	} {
		browser.Eval[bool](page, "(input => (input.value = '"+query+"', input.dispatchEvent(new Event('input'))))(document.querySelector('#search'))")
		page.Click("#found button")
		expectIn(t, page.Text("#details"), want...)
	}
	if loaded := browser.Eval[int](page, "performance.getEntriesByType('resource').length"); loaded > 0 || len(page.Errors()) > 0 {
		t.Errorf("the page loaded %d files, and threw %q", loaded, page.Errors())
	}
}

func TestReportStaysOutOfTheWorkingFolder(t *testing.T) {
	p := newProject(t, map[string]string{"site/src/main.js": ""})
	site := p
	site.Dir = p.Path("site")
	site.run("bundle", "src/main.js", "--outdir=.", "--report")
	expectIn(t, p.files(".")["site.report.html"], "<title>site:")
}
