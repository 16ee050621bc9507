package runtime_test

import (
	"strings"
	"testing"
)

const library = `
-- main.js --
import dep, { version } from 'dep';
export let count = 0;
export const bump = () => ++count;
export const describe = () => import('./lazy.js').then((lazy) => [dep.version, version, lazy.default].join());
export default 'default';
-- lazy.js --
import { version } from 'dep';
export default 'lazy ' + version;
`

const (
	useLibrary = "(lib.bump(), lib.describe().then((described) => [lib.default, lib.count, described].join()))"
	libraryUse = "default,1,7,7,lazy 7"
)

func TestLibraryInNode(t *testing.T) {
	each(t, []string{
		"--format=esm", "--format=cjs", "--format=cjs --platform=browser", "--format=umd --minify", "--format=esm --preserve-modules",
		"--format=cjs --preserve-modules", "--format=cjs --chunk-loading=async-node other=lazy.js", "--format=umd --runtime-chunk=shared",
	}, func(t *testing.T, flags string) {
		b := project(t, library).bundle("main.js --external=dep --platform=node", flags)
		b.write("node_modules/dep/index.js", "exports.version = 7")
		load := map[bool]string{true: "await import('./main.js')", false: "require('./main.js')"}[strings.Contains(flags, "esm")]
		expect(t, "the library", b.evaluate("await (lib = "+load+", "+useLibrary+")"), libraryUse)
	})
}

func TestLibraryInPage(t *testing.T) {
	each(t, []string{"--format=iife", "--format=umd --minify", "--format=umd --runtime-chunk=shared", "--format=iife --chunk-loading=import"}, func(t *testing.T, flags string) {
		b := project(t, library).bundle("main.js --external=dep --globals=dep=Vendor.dep --global-name=Acme.[name]", flags)
		tags := scripts(flags, "main.js")
		if strings.Contains(flags, "shared") {
			tags += scripts(flags, "runtime.js")
		}
		page := serve(t, b).show("<script>Acme = { other: 'kept' }; Vendor = { dep: { version: 7 } }</script>" + tags)
		expect(t, "the library", text(page, "lib = Acme.main, "+useLibrary), libraryUse)
		expect(t, "its neighbour", text(page, "Acme.other"), "kept")
	})
}

func TestUMDWithOtherLoaders(t *testing.T) {
	b := project(t, library).bundle("main.js --format=umd --external=dep --globals=dep=Dep --global-name=Lib")
	page := serve(t, b).show(`<script>
		define = (names, factory) => { self.asked = names.join(); self.lib = factory(() => ({ version: 7 })) };
		define.amd = {};
	</script>` + scripts("--format=umd", "main.js"))
	expect(t, "the library under AMD", text(page, useLibrary), libraryUse)
	expect(t, "what it asks for, and its global", text(page, "asked + ' ' + typeof Lib"), "require,dep undefined")

	b.write("node_modules/dep/index.js", "exports.version = 7")
	expect(t, "the library in Node, which has no page", b.evaluate("require('./main.js').bump()"), "1")
}

func TestNoRuntimeUnlessNeeded(t *testing.T) {
	p := project(t, "-- main.js --\nimport './a.css'; import { say } from './say.js'; say();\n-- say.js --\nexport function say() { console.log(1) }\n-- a.css --\n")
	const code = `.{1,12}\{console.log\(1\)\};?\w\(\);?`
	for flags, want := range map[string]string{
		"--format=esm --integrity --public-path=/x/ --runtime-chunk=shared": code,
		"--format=cjs --platform=node --chunk-loading=async-node":           `"use strict";` + code,
		"--format=iife --runtime-chunk=shared":                              `\(\(\)=>\{"use strict";` + code + `\}\)\(\);`,
	} {
		b := p.bundle("main.js --minify", flags)
		expect(t, "the files for "+flags, b.names(), "main.css main.js")
		expectMatch(t, "the script for "+flags, b.text("main.js"), "^"+want+"\n$")
	}
}

// docs/chunks.md says how webpack's sizes were measured.
func TestRuntimeIsHalfOfWebpacks(t *testing.T) {
	for name, webpack := range map[string]int{"routes": 2755, "app": 4081} {
		size := len(project(t, fixture(t, name)).bundle("main.js --format=iife --minify --runtime-chunk=shared").text("runtime.js"))
		if t.Logf("%s: %d bytes", name, size); 2*size > webpack {
			t.Errorf("the runtime of %s has %d bytes, and webpack's has %d", name, size, webpack)
		}
	}
}

func TestNamespaceOfAChunk(t *testing.T) {
	p := project(t, `
-- package.json --
{ "type": "module" }
-- main.js --
const fails = (change) => { try { change() } catch { return true } };
for (const load of [() => import('./fixed.js'), () => import('./live.js')]) {
  const m = await load();
  m.bump?.();
  console.log(JSON.stringify([Reflect.ownKeys(m).map(String), Object.getOwnPropertyDescriptor(m, 'value'), Object.getPrototypeOf(m), m === await load(),
    Object.isSealed(m), Reflect.set(m, 'value', m.value), Reflect.deleteProperty(m, 'value'), fails(() => Object.freeze(m)),
    [{}, { value: m.value }, { value: 9 }, { writable: true }, { enumerable: false }, { get: undefined }].map((change) => Reflect.defineProperty(m, 'value', change)),
    Reflect.defineProperty(m, 'other', {}), Reflect.defineProperty(m, Symbol.toStringTag, { value: 'Module' })]));
}
-- fixed.js --
const value = await 1;
export { value, value as __proto__, value as default };
-- live.js --
export let value = 1;
export const bump = () => value++;
`)
	expect(t, "the output", p.bundle("main.js --minify").node("main.js"), p.node("main.js"))
}

func TestBannerAndFooter(t *testing.T) {
	p := project(t, `
-- main.js --
#!/usr/bin/env node
export {};
import('./lazy.js').then((lazy) => console.log(lazy.default, (function () { return this })()));
-- lazy.js --
export default 'lazy';
`)
	each(t, nodeFormats, func(t *testing.T, flags string) {
		b := p.in(t).bundle("main.js --platform=node --sourcemap", flags, " --banner=console.log('banner')", " --footer=// the end")
		expect(t, "the output", b.node("main.js"), "banner\nbanner\nlazy undefined")
		expectMatch(t, "the entry", b.text("main.js"), "(?s)^#!/usr/bin/env node\nconsole.log.'banner'.\n.*\n// the end\n//# sourceMappingURL=main.js.map\n$")

		b = p.in(t).bundle("main.js --platform=node", flags, " --banner=#!/bin/node\n/* own */")
		expect(t, "the output when the banner has a #! line too", b.node("main.js"), "lazy undefined")
	})
}

func TestRefusals(t *testing.T) {
	p := project(t, `
-- main.js --
export const value = await 1;
-- plain.js --
-- b/plain.js --
-- inline.html --
<script type="module">import "./plain.js"</script>
-- missing.html --

<script type="module" src="gone.js"></script>
-- missing.css --

a { background: url(gone.png) }
-- worker.js --

new Worker(new URL('./gone.js', import.meta.url));
`)
	for line, want := range map[string]string{
		"plain.js --format=iife --platform=node --chunk-loading=jsonp":   "jsonp needs a browser",
		"plain.js --chunk-loading=jsonp":                                 "the format is esm",
		"plain.js --format=iife --chunk-loading=async-node":              "needs Node",
		"plain.js --format=cjs --platform=node --chunk-loading=import":   "makes ES modules",
		"plain.js --format=cjs --integrity":                              "cannot check integrity",
		"plain.js --chunk-timeout=0":                                     "no chunk could load",
		"plain.js --global-name=A":                                       "sets no global",
		"plain.js --format=umd --preserve-modules":                       "cannot import each other",
		"plain.js --format=cjs --chunk-loading=jsonp --preserve-modules": "not by jsonp",
		"plain.js --inline-dynamic-imports --manual-chunks=a=b":          "no manual chunks",
		"plain.js --inline-dynamic-imports --runtime-chunk=shared":       "no runtime to share",
		"plain.js --chunk-names=[contenthash]":                           "cannot be a template",
		"plain.js --asset-names=../[name]":                               "cannot be a template",
		"plain.js --entry-names=js//[name]":                              "cannot be a template",
		"plain.js --entry-names=_[name]":                                 "cannot be a template",
		"plain.js b/plain.js":                                            "b/plain.js.*also written to plain.js",
		"plain.js main.js --entry-names=bundle":                          "also written to bundle.js",
		"main.js --format=cjs":                                           "main.js:1:.*top-level await",
		"main.js --format=umd":                                           "main.js:1:.*top-level await",
		"inline.html":                                                    "inline.html:1:.*inline script",
		"missing.html":                                                   "missing.html:2:.*gone.js",
		"missing.css":                                                    "missing.css:2:.*gone.png",
		"worker.js":                                                      "worker.js:2:.*gone.js",
	} {
		if _, problems := p.try(line); !problems.Failed() || problems[0].Hint == "" {
			t.Errorf("%s is not refused with a remedy: %v", line, problems)
		} else {
			expectMatch(t, "the refusal of "+line, problems.String(), want)
		}
	}
}
