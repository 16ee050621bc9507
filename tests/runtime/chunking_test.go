package runtime_test

import (
	"strings"
	"testing"
)

const routed = `
-- package.json --
{ "type": "module" }
-- src/main.js --
import { wide } from 'wide';
console.log('main', wide());
export const done = import('./routes/a.js').then(() => import('./routes/b.js')).then(() => import('./routes/c.js'));
-- src/routes/a.js --
import { ab } from '../ab.js';
import { all } from '../all.js';
import { wide } from 'wide';
console.log('a', ab(), all(), wide());
-- src/routes/b.js --
import { ab } from '../ab.js';
import { all } from '../all.js';
console.log('b', ab(), all());
-- src/routes/c.js --
import { all } from '../all.js';
import { chart } from '@scope/chart';
console.log('c', all(), chart());
-- src/ab.js --
export const ab = () => 'only a and b';
-- src/all.js --
let calls = 0;
export const all = () => ++calls;
-- node_modules/wide/package.json --
{ "type": "module", "exports": "./wide.js" }
-- node_modules/wide/wide.js --
export const wide = () => 'wide';
-- node_modules/@scope/chart/package.json --
{ "type": "module", "exports": "./chart.js" }
-- node_modules/@scope/chart/chart.js --
import { axis } from './axis.js';
console.log('chart runs');
export const chart = () => axis();
-- node_modules/@scope/chart/axis.js --
export const axis = () => 'axis';
`

func TestChunking(t *testing.T) {
	p := project(t, routed)
	want := p.node("src/main.js")
	for _, c := range []struct{ flags, files string }{
		{"", "a.js ab.js all.js b.js c.js main.js"},
		{"--min-chunk-size=1000", "a.js all.js b.js c.js main.js"},
		{"--min-chunk-size=1", "a.js ab.js all.js b.js c.js main.js"},
		{"--manual-chunks=wide=vendor --manual-chunks=@scope/chart=vendor", "a.js ab.js all.js b.js c.js main.js vendor.js"},
		{"--manual-chunks=src/a*.js=lib/common", "a.js b.js c.js lib/common.js main.js"},
		{"--manual-chunks=node_modules=vendor --manual-chunks=@scope/*=charts", "a.js ab.js all.js b.js c.js charts.js main.js vendor.js"},
		{"--manual-chunks=src/routes=routes", "a.js b.js c.js main.js routes.js"},
		{"--inline-dynamic-imports", "main.js"},
		{"--chunk-names=part", "main.js part.js part2.js part3.js part4.js part5.js"},
	} {
		each(t, []string{"--format=esm " + c.flags, "--format=cjs --minify " + c.flags}, func(t *testing.T, flags string) {
			b := p.in(t).bundle("src/main.js --platform=node --preserve-entry-signatures=allow-extension", flags)
			expect(t, "the files", b.names(), c.files)
			expect(t, "the output", b.node("main.js"), want)
		})
	}
	each(t, []string{"--format=esm", "--format=cjs"}, func(t *testing.T, flags string) {
		b := p.in(t).bundle("src/main.js --platform=node --preserve-modules", flags)
		expectMatch(t, "the files", b.names(), `^ab.js all.js main.js node_modules/@scope/chart/axis.js node_modules/@scope/chart/chart.js node_modules/wide/wide.js routes/a.js routes/b.js routes/c.js`)
		expect(t, "the output", b.node("main.js"), want)
		expect(t, "a module by itself", b.evaluate("(await import('./all.js')).all()"), "1")
	})
}

func TestEntrySignatures(t *testing.T) {
	for _, c := range []struct{ signature, exported, want string }{
		{"strict", "export", "^own$"}, {"strict", "", "^$"},
		{"exports-only", "export", "^own$"}, {"exports-only", "", "^shared$"},
		{"allow-extension", "export", "^own,shared$"}, {"false", "export", "^shared$"},
	} {
		b := project(t, `
-- main.js --
import { shared } from './shared.js';
`+c.exported+` const own = shared();
globalThis.lazy = import('./lazy.js');
-- lazy.js --
import { shared } from './shared.js';
export const calls = shared();
-- shared.js --
let calls = 0;
export const shared = () => ++calls;
`).bundle("main.js --platform=node --preserve-entry-signatures=" + c.signature)
		exports, calls, _ := strings.Cut(b.evaluate("Object.keys(await import('./main.js')) + ';' + (await lazy).calls"), ";")
		expectMatch(t, "the exports under "+c.signature, exports, c.want)
		expect(t, "the calls under "+c.signature, calls, "2")
	}
}

func TestOddNames(t *testing.T) {
	p := project(t, `
-- main.js --
Promise.all([import('./_hidden.js'), import('./x/Index.js'), import('./y/index.js'), import('./y.js'), import('./Y.js'), import('./日本 "語".js'), import('./[hash].js')])
  .then((all) => (globalThis.loaded = all.map((m) => m.default).join('')));
`)
	for i, name := range []string{"_hidden", "x/Index", "y/index", "y", "Y", `日本 "語"`, "[hash]"} {
		p.write(name+".js", "export default "+string(rune('0'+i)))
	}
	each(t, []string{"--format=esm", "--format=iife", "--format=iife --chunk-names=[name]"}, func(t *testing.T, flags string) {
		b := p.in(t).bundle(" my app #1=main.js", flags)
		page := serve(t, b).show(scripts(flags, "my%20app%20%231.js"))
		page.WaitFor("self.loaded")
		expect(t, "what loads", text(page, "loaded"), "0123456")
	})
	expect(t, "the files", p.bundle("main.js --platform=node").names(), "Index.js Y3.js hash.js hidden.js main.js y.js y2.js 日本__語.js")
}
