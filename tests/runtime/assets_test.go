package runtime_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestAssets(t *testing.T) {
	const awkward = "</script> `${x}` \\u0041 \"'\r\n\u2028 \x00 é 😀 import('./a.js')\n//# sourceMappingURL=x.map"
	p := project(t, `
-- main.js --
import { readFileSync } from 'node:fs';
import file from './_a b+1.PNG';
import text from './notes.txt';
import url from './notes.md';
import bytes from './x.bin';
import './unused.png';

const hex = (data) => Buffer.from(data).toString('hex');
const wasm = new URL('./x.wasm?v=1', import.meta.url);
Promise.all([fetch(url).then((r) => r.text()), import('./lazy.js')]).then(([inlined, lazy]) =>
  console.log(JSON.stringify([text, inlined].map(hex)), hex(bytes), hex(readFileSync(wasm)), wasm.search, hex(readFileSync(new URL(file))), lazy.read()));
-- lazy.js --
import { readFileSync } from 'node:fs';
export const read = () => [new URL('./one/same.svg', import.meta.url), new URL('two/same.svg', import.meta.url)]
  .map((url) => readFileSync(url, 'utf8').trim()).join();
-- one/same.svg --
one
-- two/same.svg --
two
-- unused.png --
`)
	p.write("_a b+1.PNG", "\x89PNG")
	p.write("notes.txt", awkward)
	p.write("notes.md", awkward)
	p.write("x.bin", "\x00\xff\xfe")
	p.write("x.wasm", "\x00asm\xff")
	each(t, append([]string{"--format=iife --minify --asset-names=media/[name] --chunk-names=js/[name]"}, nodeFormats...), func(t *testing.T, flags string) {
		b := p.in(t).bundle("main.js --platform=node --loader=.md=dataurl --loader=.bin=binary", flags)
		expect(t, "the output", b.node("main.js"), fmt.Sprintf(`["%x","%[1]x"] 00fffe 0061736dff ?v=1 89504e47 one,two`, awkward))
		if names := " " + b.names(); strings.Contains(names, "unused") || strings.Contains(names, "notes") || strings.Contains(names, " _") {
			t.Errorf("the files are%s", names)
		}
	})
}

func TestPublicPathInNodeIsForPages(t *testing.T) {
	b := project(t, `
-- main.js --
import logo from './logo.svg';
console.log(logo, new URL('./logo.svg', import.meta.url).protocol);
-- logo.svg --
`).bundle("main.js --platform=node --public-path=/static/")
	expect(t, "the output", unhashed(b.node("main.js")), "/static/logo-#.svg file:")
}

func TestKindsOfWorker(t *testing.T) {
	p := project(t, `
-- main.js --
const hear = (port) => new Promise((resolve) => (port.onmessage = (event) => resolve(event.data)));
self.heard = Promise.all([
  hear(new Worker(new URL('./a/worker.js', import.meta.url), { type: 'module' })),
  hear(new SharedWorker(new URL('./b/worker.js', import.meta.url)).port),
  hear(new Worker(new URL('./again.js', import.meta.url))),
]).then((all) => all.join());
-- a/worker.js --
import logo from '../logo.svg';
postMessage('module ' + (await (await fetch(logo)).text()).trim());
-- b/worker.js --
onconnect = ({ ports }) => import('./lazy.js').then(({ word }) => ports[0].postMessage(word));
-- b/lazy.js --
export const word = 'shared';
-- again.js --
if (self.name) postMessage('nested');
else new Worker(new URL('./again.js', import.meta.url), { name: 'inner' }).onmessage = (event) => postMessage(event.data);
-- logo.svg --
logo
`)
	each(t, []string{"--format=esm --integrity", "--format=iife --minify --chunk-names=js/[name]"}, func(t *testing.T, flags string) {
		expect(t, "what they say", text(serve(t, p.in(t).bundle("main.js", flags)).show(scripts(flags, "main.js")), "heard"), "module logo,shared,nested")
	})
}

func TestExternalWorkerKeepsItsURL(t *testing.T) {
	b := project(t, `
-- src/main.js --
class Worker { constructor(url) { console.log(url.href === new URL(/* webpackIgnore: true */ './worker.js', import.meta.url).href); } }
new Worker(new URL('./worker.js', import.meta.url));
-- worker.js --
console.log('another file of that name');
`).bundle("src/main.js --platform=node --external=*worker.js")
	expect(t, "the files", b.names(), "main.js")
	expect(t, "the output", b.node("main.js"), "true")
}

func TestPage(t *testing.T) {
	p := project(t, `
-- site/index.html --
<!doctype html>
<head>
<link rel="icon" href="dot.png"><link rel="canonical" href="other.html"><link rel="stylesheet" href="/served.css">
<link rel=stylesheet href=page.css media=screen>
<script src="classic.js"></script><script type="module" src="https://example.com/x.js"></script>
</head>
<body class='a'>é &amp; <!-- <img src="comment.png"> -->
<textarea><img src="text.png"></textarea><noscript><img src="dot.png"></noscript>
<IMG SRC="dot.png?v=1&amp;w=2" alt='"quoted" &lt;' srcset="dot.png 1x,https://example.com/b.png 2x, ./dot.png 3x">
<svg><use xlink:href="icons.svg#home"/></svg>
<script type="module" src="/a.ts" nonce="N"></script><script type="module" src="b.ts"></script>
</body>
-- site/a.ts --
import './shared.ts';
-- site/b.ts --
import './shared.ts';
console.log('b');
-- site/shared.ts --
import './shared.css';
console.log('shared');
-- site/shared.css --
a { top: 0 }
-- site/page.css --
b { top: 0 }
-- site/classic.js --
var classic;
-- site/dot.png --
-- site/icons.svg --
`)
	expect(t, "the page", unhashed(p.bundle("site/index.html --public-path=/app/").text("index.html")), `<!doctype html>
<head>
<link rel="icon" href="/app/dot-#.png"><link rel="canonical" href="other.html"><link rel="stylesheet" href="/served.css">
<link rel="stylesheet" href="/app/index-#.css" media="screen">
<script src="/app/classic-#.js"></script><script type="module" src="https://example.com/x.js"></script>
<link rel="stylesheet" href="/app/shared-#.css" nonce="N">
<link rel="modulepreload" href="/app/shared-#.js" nonce="N">
</head>
<body class='a'>é &amp; <!-- <img src="comment.png"> -->
<textarea><img src="text.png"></textarea><noscript><img src="/app/dot-#.png"></noscript>
<img src="/app/dot-#.png?v=1&amp;w=2" alt="&#34;quoted&#34; &lt;" srcset="/app/dot-#.png 1x,https://example.com/b.png 2x, /app/dot-#.png 3x">
<svg><use xlink:href="/app/icons-#.svg#home"/></svg>
<script type="module" src="/app/index-#.js" nonce="N"></script><script type="module" src="/app/index-#.js"></script>
</body>
`)
}
