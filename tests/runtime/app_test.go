package runtime_test

import (
	"os"
	"strings"
	"testing"

	"rules_jsld/tests/browser"
)

const (
	tourOfRoutes = "main; layout; home; about; héllo ✓ 1; same true; about 2; visits 2"
	tour         = tourOfRoutes + "; worker 36 visit 1"
)

// pageLoaders are the ways in which a page can load chunks.
var pageLoaders = []string{"--format=esm", "--format=iife", "--format=iife --chunk-loading=import"}

func TestAppInNode(t *testing.T) {
	each(t, []string{
		"--format=esm", "--format=esm --chunk-names=js/[name]-[hash] --minify", "--format=esm --runtime-chunk=shared",
		"--format=cjs", "--format=cjs --minify --public-path=/static/", "--format=cjs --runtime-chunk=shared --target=es2017",
		"--format=cjs --chunk-loading=async-node", "--format=umd --chunk-loading=async-node --runtime-chunk=shared --minify",
		"--format=iife", "--format=umd", "--format=cjs second.js", "--format=esm second.js", "--format=cjs --chunk-loading=async-node second.js",
		"--format=esm --inline-dynamic-imports", "--format=cjs --inline-dynamic-imports",
		"--format=esm --preserve-modules", "--format=cjs --preserve-modules",
	}, func(t *testing.T, flags string) {
		b := app(t).bundle("main.js --platform=node", flags)
		expect(t, "the tour", b.evaluate("(await import('./main.js'), await app.tour())"), tour)
	})
}

func TestBrowserModulesRunInNode(t *testing.T) {
	each(t, []string{"--minify", "--integrity", "--runtime-chunk=shared", "second.js", "--entry-names=deep/[name] --crossorigin=anonymous"}, func(t *testing.T, flags string) {
		b := app(t, "-- spawn-web.js --\nexport const ask = () => 'no worker';").bundle("main.js", flags)
		entry := map[bool]string{true: "./deep/main.js", false: "./main.js"}[strings.Contains(flags, "deep")]
		expect(t, "the tour", b.evaluate("(await import('"+entry+"'), await app.tour())"), tourOfRoutes+"; no worker")
	})
}

func TestAppInPage(t *testing.T) {
	each(t, append([]string{
		"--format=esm --minify --integrity second.js", "--format=esm --runtime-chunk=shared --chunk-names=[name]",
		"--format=iife --minify --integrity --runtime-chunk=shared second.js", "--format=iife --chunk-names=js/[name] --target=es2017",
		"--format=iife --chunk-loading=import --runtime-chunk=shared second.js", "--format=umd --runtime-chunk=shared --minify",
		"--format=umd --entry-names=[hash]/[name] --chunk-names=a/b/[hash] --public-path=/", "--format=esm --inline-dynamic-imports",
	}, pageLoaders...), func(t *testing.T, flags string) {
		page := serve(t, app(t).bundle("index.html", flags)).open("index.html")
		page.WaitFor("self.app")
		expect(t, "the tour", text(page, "app.tour()"), tour)
		expect(t, "the entry's style", text(page, "getComputedStyle(document.body).margin"), "0px")
	})
}

func TestAppInWorker(t *testing.T) {
	each(t, []string{"--minify", "--runtime-chunk=shared second.js", "--chunk-names=js/[name] second.js"}, func(t *testing.T, flags string) {
		b := app(t).bundle("deep/main=main.js --format=iife --chunk-loading=import-scripts", flags)
		b.files["deep/host.js"] = `importScripts("main.js");
			app.visit("home").catch((error) => postMessage(error.name)).then(app.tour).then(postMessage)`
		s := serve(t, b)
		s.spoil("home-#.js", drop)
		s.spoil("home.js", drop)
		page := s.show(`<script>heard = []; new Worker("deep/host.js").onmessage = (event) => heard.push(event.data)</script>`)
		page.WaitFor("heard.length === 2")
		expect(t, "what the worker says", text(page, "heard.join(' then ')"), "ChunkLoadError then "+tour)
	})
}

var filesOfHome = []string{"layout-#.css", "home-#.css", "layout-#.js", "home-#.js"}

func TestFilesLoadTogetherAndRunInOrder(t *testing.T) {
	each(t, pageLoaders, func(t *testing.T, flags string) {
		s := serve(t, app(t).bundle("index.html", flags))
		var releases []func()
		for _, file := range filesOfHome {
			releases = append(releases, s.hold(file))
		}
		page := s.open("index.html")
		page.WaitFor("self.app")
		text(page, "self.result = app.tour(), ''")
		for _, file := range filesOfHome {
			s.await(file)
		}
		for i := len(releases) - 1; i > 0; i-- {
			releases[i]()
			page.WaitFor("performance.getEntriesByType('resource').some(({ name }) => name.match(/" + strings.ReplaceAll(filesOfHome[i], "#", ".*") + "$/))")
		}
		expect(t, "what ran before the last sheet came", text(page, "app.log.join()"), "main")
		releases[0]()
		expect(t, "the tour", text(page, "result"), tour)
		for _, file := range filesOfHome {
			expect(t, "requests for "+file, s.count(file), 1)
		}
	})
}

// failure evaluates to a description of the error with which a visit to the home route fails.
const failure = "app.visit('home').then(() => 'no error', (error) => [error.name, error.request, error.message].join(' '))"

func TestFailedLoadIsTriedAgain(t *testing.T) {
	each(t, pageLoaders, func(t *testing.T, loader string) {
		for name, spoil := range map[string]fault{"dropped": drop, "corrupt": corrupt} {
			flags := map[string]string{"corrupt": "--integrity"}[name]
			b := app(t).bundle("index.html", loader, flags)
			for _, file := range []string{"layout-#.css", "layout-#.js"} {
				t.Run(name+" "+file, func(t *testing.T) {
					s := serve(t, b)
					s.spoil(file, spoil, spoil)
					page := s.open("index.html")
					page.WaitFor("self.app")
					url := s.URL + "/" + b.find(file)
					for range 2 {
						expectMatch(t, "the error", text(page, failure), "^ChunkLoadError "+url+" Loading chunk "+b.find(file)+" failed .*"+url)
					}
					expect(t, "the tour", text(page, "app.tour()"), tour)
					expect(t, "requests for the file", s.count(file), 3)
					expect(t, "requests for another", s.count("home-#.js"), 1)
				})
			}
		}
	})
}

// The test itself fires the timers that are as long as its chunk timeout.
const manualTimers = `<script>
	var timers = new Set(), realTimeout = setTimeout;
	setTimeout = (run, delay, ...args) => {
		if (delay !== 4321) return realTimeout(run, delay, ...args);
		const fire = () => run(...args);
		timers.add(fire);
		return fire;
	};
	clearTimeout = (fire) => timers.delete(fire);
</script>`

func TestLateChunkDoesNotRunAgain(t *testing.T) {
	each(t, pageLoaders, func(t *testing.T, flags string) {
		s := serve(t, app(t).bundle("main.js --chunk-timeout=4321", flags))
		release := s.hold("home-#.js")
		page := s.show(manualTimers + scripts(flags, "main.js"))
		text(page, "self.result = "+failure+", ''")
		s.await("home-#.js")
		page.WaitFor("timers.size === 1")
		expectMatch(t, "the error", text(page, "timers.forEach((fire) => fire()), result"), `^ChunkLoadError .* home-\w+\.js failed \(timeout`)
		expect(t, "the tour, while the first request hangs", text(page, "app.tour()"), tour)
		release()
		page.WaitFor("performance.getEntriesByType('resource').filter(({ name }) => name.match(/home.*js/)).length === 2")
		expect(t, "the log", text(page, "app.visit('home').then(() => app.log.join('; '))"), tour)
		expect(t, "timers left", browser.Eval[int](page, "timers.size"), 0)
	})
}

func TestWrongScriptIsAnError(t *testing.T) {
	b := app(t).bundle("main.js --format=iife")
	b.files[b.find("home-#.js")] = "// Not the chunk."
	expectMatch(t, "the error", text(serve(t, b).show(scripts("--format=iife", "main.js")), failure), `^ChunkLoadError .*\(missing`)
}

func TestMissingFileIsTriedAgainInNode(t *testing.T) {
	each(t, []string{"--format=esm", "--format=cjs", "--format=cjs --chunk-loading=async-node"}, func(t *testing.T, flags string) {
		b := app(t).bundle("main.js --platform=node --chunk-names=[name]-[hash]", flags)
		home := b.find("home-#.js")
		check(t, os.Rename(b.path(home), b.path("away")))
		printed := b.evaluate("(await import('./main.js'), await " + failure + "), (require('fs').renameSync('away', '" + home + "'), await app.tour())")
		expectMatch(t, "the output", printed, `(?s)^ChunkLoadError file:.*/`+home+` Loading chunk `+home+` failed .* `+tour+`$`)
	})
}
