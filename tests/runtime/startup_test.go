package runtime_test

import (
	"strings"
	"testing"

	"rules_jsld/tests/browser"
)

func TestEntriesShareModules(t *testing.T) {
	const both = "Promise.all([app.visit('home'), second.home()]).then(() => [app.log === second.log, ...app.log.sort()].join())"
	const want = "true,home,layout,main,second"
	for _, runtime := range []string{"--runtime-chunk=inline", "--runtime-chunk=shared"} {
		each(t, pageLoaders, func(t *testing.T, flags string) {
			s := serve(t, app(t).bundle("main.js deep/second=second.js", runtime, flags))
			tags := scripts(flags, "main.js", "deep/second.js")
			if strings.Contains(runtime, "shared") {
				tags += scripts(flags, "runtime.js") // after the entries, which wait for it
			}
			page := s.show(tags)
			page.WaitFor("self.app && self.second")
			expect(t, "the log", text(page, both), want)
			expect(t, "requests for the shared chunk", s.count("state-#.js"), 1)
			expect(t, "requests for the route", s.count("home-#.js"), 1)
		})
		each(t, []string{"--format=esm", "--format=cjs", "--format=cjs --chunk-loading=async-node"}, func(t *testing.T, flags string) {
			b := app(t).bundle("main.js deep/second=second.js --platform=node", runtime, flags)
			expect(t, "the log", b.evaluate("(await import('./main.js'), await import('./deep/second.js'), await "+both+")"), want)
		})
	}
}

func TestChunksOnThePageAreUsed(t *testing.T) {
	each(t, []string{"--chunk-names=[name]-[hash]", "--chunk-names=[name]"}, func(t *testing.T, flags string) {
		b := app(t).bundle("main.js second.js --format=iife", flags)
		name := func(stem string) string { return stem + map[bool]string{true: "-#"}[strings.Contains(flags, "hash")] }
		s := serve(t, b)
		release := s.hold(name("layout") + ".js")
		page := s.show(`<link rel="stylesheet" href="` + b.find(name("layout")+".css") + `">` +
			scripts("--format=iife", b.find(name("state")+".js"), b.find(name("home")+".js"), "main.js") + `<script>atOnce = !!self.app</script>`)
		expect(t, "an entry whose chunks are there runs at once", browser.Eval[bool](page, "atOnce"), true)
		text(page, `document.body.append(Object.assign(document.createElement("script"), { src: "`+b.find(name("layout")+".js")+`" })), self.result = app.tour(), ""`)
		s.await(name("home") + ".css")
		release()
		expect(t, "the tour", text(page, "result"), tour)
		expect(t, "scripts on the page", browser.Eval[int](page, "document.querySelectorAll('script[src]').length"), 5)
		for _, file := range []string{name("state") + ".js", name("home") + ".js", name("layout") + ".js", name("layout") + ".css"} {
			expect(t, "requests for "+file, s.count(file), 1)
		}
	})
}

func TestEntryWaitsForItsChunks(t *testing.T) {
	s := serve(t, app(t).bundle("main.js second.js --format=iife"))
	release := s.hold("state-#.js")
	page := s.show("")
	text(page, `new Promise((onload) => document.body.append(Object.assign(document.createElement("script"), { src: "main.js", onload }))).then(() => "")`)
	s.await("state-#.js")
	expect(t, "the app, before its chunk", text(page, "typeof app"), "undefined")
	release()
	page.WaitFor("self.app")
	expect(t, "the tour", text(page, "app.tour()"), tour)
}

func TestEntryFetchesAChunkThatThePageLost(t *testing.T) {
	s := serve(t, app(t).bundle("index.html second.js --format=iife --chunk-timeout=3600000"))
	s.spoil("state-#.js", drop)
	page := s.open("index.html")
	page.WaitFor("self.app")
	expect(t, "the tour", text(page, "app.tour()"), tour)
}

func TestTwoBundlesOnOnePage(t *testing.T) {
	// They have the same paths, and a chunk with the same text.
	source := func(name string) string {
		return `
-- main.js --
import { name } from './name.js';
self.` + name + ` = () => Promise.all([import('./same.js'), import('./own.js')]).then(([same, own]) => [name, same.read(), own.name].join());
-- other.js --
import './name.js';
-- name.js --
export const name = String('` + name + `');
console.log(name);
-- same.js --
import { name } from './name.js';
export const read = () => name;
-- own.js --
export const name = '` + name + `';`
	}
	each(t, []string{
		"--format=esm other.js", "--format=iife", "--format=iife --chunk-names=[name] other.js", "--format=iife --runtime-chunk=shared other.js",
	}, func(t *testing.T, flags string) {
		s := serve(t, built{})
		var tags string
		for _, name := range []string{"left", "right"} {
			s.mount("/"+name+"/", project(t, source(name)).bundle("main.js", flags))
			if tags += scripts(flags, name+"/main.js"); strings.Contains(flags, "shared") {
				tags += scripts(flags, name+"/runtime.js")
			}
		}
		page := s.show(tags)
		page.WaitFor("self.left && self.right")
		expect(t, "what they load", text(page, "Promise.all([left(), right()]).then((both) => both.join(' '))"), "left,left,left right,right,right")
	})
}

func TestUniqueNameLetsAPageInlineTheRuntime(t *testing.T) {
	const flags = "--format=iife --runtime-chunk=shared --unique-name=shop --public-path=/static/"
	b := app(t).bundle("main.js", flags)
	page := serve(t, built{}).mount("/static/", b).show("<script>" + b.files["runtime.js"] + "</script>" + scripts(flags, "static/main.js"))
	page.WaitFor("self.app")
	expect(t, "the tour", text(page, "app.tour()"), tour)
}
