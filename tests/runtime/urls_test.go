package runtime_test

import (
	"strings"
	"testing"
)

const located = `
-- main.js --
import './setup.js';
import logo from './logo.svg';
self.look = () => import('./lazy.js').then((lazy) => Promise.all([logo, lazy.data].map((url) => fetch(url).then((r) => r.text()))))
  .then(async (texts) => [...texts, await new Promise((resolve) => spawn().then((worker) => worker.onmessage = (e) => resolve(e.data)))].join(''));
const spawn = () => import('./lazy.js').then((lazy) => lazy.spawn());
-- setup.js --
-- lazy.js --
import './lazy.css';
export const data = new URL('./data.bin', import.meta.url);
export const spawn = () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
-- worker.js --
import('./word.js').then(({ word }) => postMessage(word));
-- word.js --
export const word = 'worker';
-- lazy.css --
p { color: red }
-- logo.svg --
logo
-- data.bin --
data
`

func TestPublicPath(t *testing.T) {
	for _, c := range []struct{ name, flags, setup string }{
		{name: "fixed", flags: "--public-path=/cdn/v1/"},
		{name: "relative", flags: "--public-path=cdn/v1/"},
		{name: "base", flags: "--public-path=v1/ --base-uri=ORIGIN/cdn/"},
		{name: "at run time", setup: "__webpack_public_path__ = '/cdn/v1/';"},
		{name: "extended at run time", setup: "__webpack_public_path__ += '../cdn/v1/';"},
		{name: "base at run time", flags: "--public-path=v1/", setup: "__webpack_base_uri__ = location.origin + '/cdn/';"},
	} {
		t.Run(c.name, func(t *testing.T) {
			each(t, pageLoaders[:2], func(t *testing.T, flags string) {
				s := serve(t, built{})
				b := project(t, located, "-- setup.js --\n"+c.setup).bundle("main.js", flags, strings.ReplaceAll(c.flags, "ORIGIN", s.URL))
				s.mount("/cdn/v1/", b).mount("/entry/", built{files: map[string]string{"main.js": b.files["main.js"]}})
				expect(t, "what loads", text(s.show(scripts(flags, "entry/main.js")), "look()"), "logo\ndata\nworker")
			})
		})
	}
}

func TestPublicPathIsFoundFromTheScript(t *testing.T) {
	each(t, pageLoaders, func(t *testing.T, flags string) {
		b := project(t, located).bundle("a/b/main=main.js --chunk-names=js/[name]-[hash] --asset-names=media/[name]", flags)
		page := serve(t, built{}).mount("/cdn/", b).show(scripts(flags, "cdn/a/b/main.js?from=/else/where"))
		expect(t, "what loads", text(page, "history.pushState(0, '', '/some/route'), look()"), "logo\ndata\nworker")
	})
}

func TestCrossorigin(t *testing.T) {
	each(t, pageLoaders, func(t *testing.T, flags string) {
		b := app(t).bundle("main.js --crossorigin=use-credentials", flags)
		site, cdn := serve(t, built{}), serve(t, b)
		cdn.header.Set("Access-Control-Allow-Origin", site.URL)
		cdn.header.Set("Access-Control-Allow-Credentials", "true")
		page := site.show(scripts(flags, cdn.URL+"/main.js"))
		expect(t, "the route", text(page, "document.cookie = 'user=me', app.visit('home')"), "héllo ✓ 1")
		for _, file := range filesOfHome {
			header := cdn.await(file).Header
			expect(t, "the request for "+file, header.Get("Sec-Fetch-Mode")+" "+header.Get("Cookie"), "cors user=me")
			expect(t, "requests for "+file, cdn.count(file), 1)
		}
	})
}

func TestContentSecurityPolicy(t *testing.T) {
	each(t, pageLoaders, func(t *testing.T, flags string) {
		p := app(t, "-- nonce.js --\n__webpack_nonce__ = document.querySelector('script[nonce]').nonce;")
		p.write("main.js", "import './nonce.js';"+p.read("main.js"))
		s := serve(t, p.bundle("index.html second.js --runtime-chunk=shared", flags))
		s.header.Set("Content-Security-Policy", "default-src 'none'; script-src 'nonce-n0nce'; style-src 'nonce-n0nce'; worker-src 'self'")
		page := s.open("index.html")
		page.WaitFor("self.app")
		expect(t, "the routes", text(page, "app.visit('home').then(() => app.visit('about')).then(() => app.log.join())"), "main,layout,home,about")
		expect(t, "the entry's style", text(page, "getComputedStyle(document.body).margin"), "0px")
	})
}
