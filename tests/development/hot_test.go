package development

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"rules_jsld/tests/browser"
)

// One browser serves them all, since starting it takes longer than any of them.
func TestPages(t *testing.T) {
	b := browser.Start(t)
	for name, test := range map[string]func(*testing.T, *browser.Browser){
		"React app": testReactApp, "React Refresh": testReactRefresh, "same as a bundle": testSameAsBundle,
		"Vite API": testViteAPI, "webpack API": testWebpackAPI, "styles": testStyles, "reloads": testReloads,
		"broken start": testBrokenStart, "failed import": testFailedImport, "barrels": testBarrels,
		"beside React": testWhatReactDoesNotRefresh, "global name": testGlobalName, "report": testReport,
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
}

func testReactApp(t *testing.T, b *browser.Browser) {
	p := newProject(t, ReactApp()).withPackages()
	EditReactApp(t, b.Open(t, p.serve("index.html")), p.edit)
}

func testReactRefresh(t *testing.T, b *browser.Browser) {
	p := newProject(t, ReactApp()).withPackages()
	page := b.Open(t, p.serve("index.html"))
	for _, selector := range []string{"button", "p", "em"} {
		page.Click(selector)
	}
	page.WaitFor(TextIs("em", "later 1"))

	// WaitFor fails if the page reloads.
	p.edit("Note.tsx", ">note", ">wrapped")
	page.WaitFor(TextIs("p", "wrapped!"))
	p.edit("note.module.css", ".note", ".wide { padding-left: 9px } .note")
	page.WaitFor(StyleIs("p", "padding-left", "9px") + " && " + TextIs("p", "wrapped!"))

	// Its other export changes, so its importer runs again, and makes a new lazy component.
	p.edit("Later.tsx", "later {", "lazy {")
	page.WaitFor("document.querySelector('em')?.textContent.startsWith('lazy')")

	p.edit("useCount.ts", "count + 1", "count + 10")
	p.edit("Counter.tsx", "Clicks", "Tens")
	page.WaitFor(TextIs("button", "Tens: 1"))
	page.Click("button")
	page.WaitFor(TextIs("button", "Tens: 11"))

	// A hook with other hooks in it cannot keep its state.
	p.edit("useCount.ts", "const [count", "React.useRef(0); const [count")
	page.WaitFor(TextIs("button", "Tens: 0"))
	p.edit("useCount.ts", "useState(0)", "useState(5)")
	page.WaitFor(TextIs("button", "Tens: 5") + " && " + TextIs("p", "wrapped!"))
	if errors := page.Errors(); len(errors) > 0 {
		t.Errorf("the page threw %q", errors)
	}

	page.Click("button")
	browser.Eval[bool](page, "addEventListener('error', (event) => (window.thrown = event.message)), true")
	p.edit("Counter.tsx", "export function", "throw Error('midway');\nexport function")
	page.WaitFor("window.thrown?.includes('midway')")
	p.edit("Counter.tsx", "throw Error('midway');\nexport function Counter() {", "export function Counter() { window.mended = true;")
	page.WaitFor("window.mended && " + TextIs("button", "Tens: 15"))
}

func testWhatReactDoesNotRefresh(t *testing.T, b *browser.Browser) {
	p := newProject(t, map[string]string{
		"main.tsx": `import { createRoot } from 'react-dom/client'; import { App } from './App'; createRoot(document.getElementById('root')).render(<App />)`,
		"App.tsx": `import { useState } from 'react'; import { Tabs } from './Tabs'; import { Row } from './parts';
			export function App() {
				const [count, setCount] = useState(0);
				return <p onClick={() => setCount(count + 1)}>{count} <Tabs.Item /> {Row()}</p>;
			}
			App.propTypes = {};`,
		"Tabs.tsx": `export function Tabs() { return <ul /> } Tabs.Item = () => <i>item</i>`,
		"parts.ts": `export * from './Row'`, "Row.tsx": `export const Row = () => <b>row</b>`,
	}).withPackages()
	page := b.Open(t, p.serve("main.tsx"))
	page.Click("p")
	page.WaitFor(TextIs("p", "1 item row"))
	p.edit("Tabs.tsx", ">item", ">member")
	page.WaitFor(TextIs("p", "1 member row"))
	p.edit("Row.tsx", ">row", ">called")
	page.WaitFor(TextIs("p", "1 member called"))
}

func testSameAsBundle(t *testing.T, b *browser.Browser) {
	archive, err := txtar.ParseFile("testdata/features.txtar")
	check(t, err)
	p := newProject(t, filesOf(archive))
	args := []string{"index.html", "--external=outside", `--link-define=BUILD.label="stamp"`, "--target=chrome110", "--loader=.bin=binary"}
	p.run(append([]string{"bundle", "--outdir=dist"}, args...)...)
	production := httptest.NewServer(http.FileServer(http.Dir(p.Path("dist"))))
	defer production.Close()

	outcome := func(url string) string {
		page := b.Open(t, url)
		page.WaitFor("window.report && window.bumpFromSecond")
		return browser.Eval[string](page, "report().then((results) => JSON.stringify(results))")
	}
	want := outcome(production.URL)
	expectIn(t, want, `"workers":[[22,"bonjour"],[22,"bonjour"]]`, `"styles":["11px","12px","13px","<svg`)
	if got := outcome(p.serve(append(args, "--base=/under/a path/")...)); got != want {
		t.Errorf("served: %s\nbundle: %s", got, want)
	}
}

// logged is a page whose modules call log().
type logged struct {
	*browser.Page
	t *testing.T
}

const logger = "globalThis.lines = []; globalThis.log = (...words) => lines.push(words.join(' '));"

// expect waits for what has been logged since the last call.
func (l logged) expect(lines ...string) {
	l.t.Helper()
	l.WaitFor(fmt.Sprint("globalThis.lines?.length >= ", len(lines)))
	if got, want := browser.Eval[string](l.Page, "lines.splice(0).join(', ')"), strings.Join(lines, ", "); got != want {
		l.t.Fatalf("the page logged: %s\nwant: %s", got, want)
	}
}

func testViteAPI(t *testing.T, b *browser.Browser) {
	p := newProject(t, map[string]string{
		"log.js": logger,
		"main.js": `import './log.js'; import { value } from './middle.js'; import './self.js'; import './picky.js';
			import.meta.hot.accept('./middle.js', (next) => log('accepted', next.value, value));
			import.meta.hot.accept(['./self.js', './picky.js'], ([self, picky]) => log('list', !!self, picky.mood));`,
		"middle.js": `import { leaf } from './leaf.js'; import './bystander.js'; import './extra.js'; log('middle'); export const value = leaf + 1;`,
		"leaf.js":   `export const leaf = 1;`, "bystander.js": `log('bystander')`,
		"extra.js": `import.meta.hot.prune(() => log('pruned'))`,
		"self.js": `const { hot } = import.meta; export const text = 'one'; log('self', hot.data.runs ??= 0);
			hot.dispose((data) => log('dispose', data.runs++)); hot.accept((next) => log('next', next.text));`,
		"picky.js": `export const mood = 'calm'; import.meta.hot.accept((next) => next.mood !== mood && import.meta.hot.invalidate());`,
	})
	page := logged{b.Open(t, p.serve("main.js")), t}
	page.expect("bystander", "middle", "self 0")
	p.edit("leaf.js", "1", "await Promise.resolve(5)")
	page.expect("middle", "accepted 6 6")
	p.edit("self.js", "one", "two")
	page.expect("dispose 0", "self 1", "next two")
	p.edit("picky.js", "calm", "cross")
	page.expect("list false cross")
	p.write("fresh.js", "log('fresh')")
	p.edit("middle.js", "extra", "fresh")
	page.expect("fresh", "middle", "accepted 6 6", "pruned")
}

// The barrels do not run again, since the modules behind them accept their own updates.
func testBarrels(t *testing.T, b *browser.Browser) {
	const accepts = `; import.meta.hot.accept(() => show())`
	p := newProject(t, map[string]string{
		"log.js":   logger,
		"main.js":  `import './log.js'; import * as all from './outer.js'; (window.show = () => log(Object.entries(all).join(' ')))()`,
		"outer.js": `export * from './inner.js'`, "inner.js": `export * from './a.js'; export * from './b.js'`,
		"a.js": `export const gone = 0, moved = 'a'` + accepts, "b.js": `export const kept = 1` + accepts,
	})
	page := logged{b.Open(t, p.serve("main.js")), t}
	page.expect("gone,0 kept,1 moved,a")
	p.edit("b.js", "1", "1, moved = 'b'")
	page.expect("gone,0 kept,1")
	p.edit("a.js", "gone = 0, moved", "fresh")
	page.expect("fresh,a kept,1 moved,b")
}

func testFailedImport(t *testing.T, b *browser.Browser) {
	p := newProject(t, map[string]string{
		"log.js": logger, "route.js": `import './deep.js'; export default 'shown'`, "deep.js": `export {}; oops`,
		"main.js": `import './log.js'; import.meta.hot.accept(); import('./route.js').then((route) => log(route.default), (error) => log(error.name))`,
	})
	page := logged{b.Open(t, p.serve("main.js")), t}
	page.expect("ReferenceError")
	p.edit("deep.js", "oops", "")
	page.expect("shown")
}

func testWebpackAPI(t *testing.T, b *browser.Browser) {
	p := newProject(t, map[string]string{
		"log.js": logger,
		"main.js": `import './log.js'; import word from './word'; import './self.js'; import './declined.js'; import './counter.cjs';
			log(word);
			if (module.hot) module.hot.accept('./word.js', () => log('word', word));`,
		"counter.cjs": `exports.show = () => log('count', require('./count.cjs')); exports.show(); module.hot.accept('./count.cjs', exports.show);`,
		"word.js":     `export default await 'one'`, "count.cjs": `module.exports = 1`,
		"self.js":     `export {}; log('self', module.hot.data?.left); module.hot.accept(); module.hot.dispose((data) => (data.left = 'note'));`,
		"declined.js": `export {}; module.hot.accept(); module.hot.decline();`,
	})
	page := logged{b.Open(t, p.serve("main.js", "--format=iife")), t}
	page.expect("self ", "count 1", "one")
	p.edit("word.js", "one", "two")
	page.expect("word two")
	p.edit("count.cjs", "1", "2")
	page.expect("count 2")
	p.edit("self.js", "'self'", "'again'")
	page.expect("again note")
	p.edit("declined.js", "{}", "{}; log('reloaded')")
	page.Eventually("lines.join() === 'again ,reloaded,count 2,two'")
}

func testStyles(t *testing.T, b *browser.Browser) {
	p := newProject(t, map[string]string{
		"public/index.html": `<!doctype html><link rel="stylesheet" href="/static.css"><link rel="stylesheet" href="/theme.css">` +
			`<link rel="stylesheet" href="/main.css"><p>text</p><script type="module" src="/main.js"></script>`,
		"public/static.css": "p { left: 1px }", "theme.css": "p { right: 1px }",
		"main.js": "import './b.css'; import.meta.hot.accept();",
		"a.css":   "p { width: 1px; height: 1px }", "b.css": "@import './c.css'; p { width: 2px }",
		"c.css": "p { top: 1px; background: url(dot.svg) }", "dot.svg": "<svg>one</svg>",
	})
	page := b.Open(t, p.serve("main.js", "theme.css", "--static=public"))
	page.WaitFor(StyleIs("p", "width", "2px"))
	for file, property := range map[string]string{"c.css": "top", "theme.css": "right", "public/static.css": "left"} {
		p.edit(file, "1px", "4px")
		page.WaitFor(StyleIs("p", property, "4px"))
	}
	p.edit("dot.svg", "one", "two")
	page.WaitFor("fetch(getComputedStyle(document.querySelector('p')).backgroundImage.slice(5, -2)).then((r) => r.text()).then((text) => text.includes('two'))")

	// A sheet that is imported earlier goes earlier, and one that is no longer imported goes away.
	p.edit("main.js", "import './b", "import './a.css'; import './b")
	page.WaitFor(StyleIs("p", "height", "1px") + " && " + StyleIs("p", "width", "2px"))
	p.edit("main.js", "import './b.css';", "")
	page.WaitFor(StyleIs("p", "width", "1px"))

	p.edit("public/index.html", "text", "changed")
	page.Eventually(TextIs("p", "changed"))
}

func testReloads(t *testing.T, b *browser.Browser) {
	p := newProject(t, map[string]string{
		"index.html": `<h1>one</h1><script type="module" src="main.js"></script>`,
		"main.js": `import { word } from './word.js'; window.word = word;
			new Worker(new URL('./worker.js', import.meta.url)).onmessage = ({ data }) => (window.message = data);`,
		"word.js": `export const word = 'one'`, "worker.js": `postMessage('one')`,
	})
	page := b.Open(t, p.serve("index.html")+"some/route")
	page.WaitFor("window.message === 'one'")
	for file, condition := range map[string]string{"word.js": "window.word === 'two'", "worker.js": "window.message === 'two'", "index.html": TextIs("h1", "two")} {
		p.edit(file, "one", "two")
		page.Eventually(condition)
	}
}

func testBrokenStart(t *testing.T, b *browser.Browser) {
	p := newProject(t, map[string]string{"main.js": `import "./<img src=x>"; import './dep.js'; document.title = 'started'`, "dep.js": "import.meta.hot.accept(); oops"})
	page := b.Open(t, p.serve("main.js"))
	page.WaitFor(Overlay + `?.includes('cannot find "./<img src=x>"')`)
	p.edit("main.js", `import "./<img src=x>";`, "")
	page.Eventually("document.querySelector('#root') && document.readyState === 'complete' && !" + Overlay)
	// The module accepts the update, but the entry never ran.
	p.edit("dep.js", "oops", "")
	page.Eventually("document.title === 'started'")
}

func testGlobalName(t *testing.T, b *browser.Browser) {
	p := newProject(t, map[string]string{
		"lib.js":             `import host from 'host'; export const answer = host.base + 2; undeclared = require('./sloppy.cjs')`,
		"sloppy.cjs":         `with ({ value: 1 }) module.exports = value`,
		"classic/index.html": `<script>var Host = { base: 40 }, undeclared</script><script src="/app/lib.js"></script><script>seen = my.lib.answer + undeclared</script>`,
		"module/index.html": `<script type="importmap">{"imports":{"host":"data:text/javascript,export default { base: 1 }"}}</script>` +
			`<script>var undeclared</script><script type="module">import { answer } from '/lib.js'; window.seen = answer</script>`,
	})
	b.Open(t, p.serve("lib.js", "--external=host", "--static=classic", "--format=iife", "--global-name=my.[name]", "--globals=host=Host", "--public-path=/app/")).
		WaitFor("window.seen === 43")
	b.Open(t, p.serve("lib.js", "--external=host", "--static=module")).WaitFor("window.seen === 3")
}
