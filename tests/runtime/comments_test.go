package runtime_test

import (
	"strings"
	"testing"
)

func TestHints(t *testing.T) {
	const source = `
-- main.js --
self.later = () => import(/* webpackPrefetch: true */ './later.js');
self.panel = () => import(/* webpackFetchPriority: "high" */ './panel.js');
self.never = () => import(/* webpackPrefetch: false */ './never.js');
-- panel.js --
export const chart = () => import(/* webpackPreload: true */ './chart.js');
export const help = () => import(/* webpackPrefetch: true */ './help.js');
-- chart.js --
import './chart.css';
self.charted = true;
-- chart.css --
p { color: red }
-- later.js --
export default 1;
-- never.js --
export default 2;
-- help.js --
export default 3;
`
	const links = "[...document.querySelectorAll('link[as]')].map((link) => [link.rel, link.as, link.href.split('/').pop()].join(' ')).join(', ')"
	each(t, pageLoaders, func(t *testing.T, flags string) {
		s := serve(t, project(t, source).bundle("main.js", flags))
		release := s.hold("panel-#.js")
		page := s.show(scripts(flags, "main.js"))
		want := "prefetch script later-#.js"
		expect(t, "hints at the start", unhashed(text(page, links)), want)

		want += ", preload style chart-#.css, " + map[bool]string{false: "module"}[flags == "--format=iife"] + "preload script chart-#.js"
		expect(t, "hints while the parent loads", unhashed(text(page, "self.loading = panel(), "+links)), want)
		s.await("chart-#.js")
		release()
		expect(t, "hints after the parent", unhashed(text(page, "loading.then(() => "+links+")")), want+", prefetch script help-#.js")
		expect(t, "the tag with a priority", unhashed(text(page, "(({ src, href }) => src || href)(document.querySelector('[fetchpriority=high]'))")), s.URL+"/panel-#.js")
		expect(t, "a preloaded chunk", text(page, "loading.then(async (panel) => [self.charted, (await panel.chart(), self.charted)].join())"), ",true")
		expect(t, "requests for it", s.count("chart-#.js"), 1)
	})
}

// nodeFormats cover chunks that import each other, and each loader of linked chunks in Node.
var nodeFormats = []string{"--format=esm", "--format=esm --chunk-names=[name]-[hash]", "--format=cjs", "--format=umd --chunk-loading=async-node"}

func TestChunkNamesAndIgnore(t *testing.T) {
	const source = `
-- main.js --
const a = () => import(/* webpackChunkName: "admin/pair" */ './a.js');
const b = () => import(/* webpackChunkName: 'admin/pair' */ './b.js');
const outside = () => import(/* webpackIgnore: true */ './outside.mjs');
new URL(/* webpackIgnore: true */ './a.js', import.meta.url);
b().then((m) => console.log(m.name)).then(a).then((m) => console.log(m.name)).then(outside).then((m) => console.log(m.name));
-- a.js --
console.log('a runs');
export const name = 'a';
-- b.js --
console.log('b runs');
export const name = 'b';
`
	each(t, nodeFormats, func(t *testing.T, flags string) {
		b := project(t, source).bundle("main.js --platform=node", flags)
		expect(t, "the files", strings.ReplaceAll(b.names(), "-#", ""), "admin/pair.js main.js")
		b.write("outside.mjs", "export const name = 'outside'")
		expect(t, "the output", b.node("main.js"), "b runs\nb\na runs\na\noutside")
	})
}

func TestTemplates(t *testing.T) {
	const source = `
-- main.js --
const page = (name) => import(/* webpackChunkName: "page-[request]" */ ` + "`./pages/${name}.js`" + `);
const words = (language) => require('./words/' + language + '.json');
console.log(words('de').hello);
page('b').then((m) => console.log(m.default)).then(() => page('missing')).catch((error) => console.log(error.code));
-- pages/a.js --
console.log('a must not run');
-- pages/b.js --
export default 'page b';
-- pages/notes.txt --
-- words/de.json --
{ "hello": "hallo" }
-- words/en.json --
{ "hello": "hello" }
`
	each(t, nodeFormats, func(t *testing.T, flags string) {
		b := project(t, source).bundle("main.js --platform=node", flags)
		expectMatch(t, "the files", strings.ReplaceAll(b.names(), "-#", ""), "^main.js page-a-js.js page-b-js.js")
		expect(t, "the output", b.node("main.js"), "hallo\npage b\nERR_MODULE_NOT_FOUND")
	})
}
