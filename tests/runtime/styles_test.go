package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestStyleSheet(t *testing.T) {
	b := project(t, `
-- main.js --
import './css/first.css';
import 'theme/dark.css';
-- css/first.css --
@charset "utf-8";
@layer base, top;
@import url(https://fonts.example/a.css?family=A) screen;
@import "second.css" layer(top) supports(display: grid) print;
/*! Licence */
a { background: url("../img/dot é.png#part"), url(../img/dot%20é.png), url(/served.png), url(data:,x), url(#id); color: #ff0000 }
a::after { content: "url(./text.png) é" }
-- css/second.css --
@import "first.css";
b { mask: url(./tiny.svg) }
-- css/tiny.svg --
<svg/>
-- img/dot é.png --
png
-- node_modules/theme/package.json --
{ "sideEffects": false }
-- node_modules/theme/dark.css --
c { color: black }
`).bundle("pages/main=main.js --minify --loader=.svg=dataurl --asset-names=media/[name]")
	expect(t, "the files", b.names(), "media/dot_é.png pages/main.css pages/main.js")
	expect(t, "the sheet", b.text("pages/main.css"), `@import "https://fonts.example/a.css?family=A" screen;@layer base,top;`+
		`@media print{@supports (display: grid){@layer top{b{mask:url("data:image/svg+xml,\3c svg/>%0A")}}}}`+
		`a{background:url("../media/dot_%C3%A9.png#part"),url("../media/dot_%C3%A9.png"),url(/served.png),url(data:,x),url(#id);color:red}`+
		`a:after{content:"url(./text.png) \e9"}c{color:#000}`+"\n/*! Licence */\n")
}

func TestCSSModules(t *testing.T) {
	p := project(t, `
-- index.html --
<!doctype html><script type="module" src="main.js"></script><body>
-- main.js --
import styles, { größe } from './a.module.css';
import other from './other/a.module.css';
const look = (className) => getComputedStyle(document.body.appendChild(Object.assign(document.createElement('p'), { className })), '::after');
const { color, margin, content, animationName } = look(styles['my-button'] + ' ' + größe);
self.seen = [color, margin, content, animationName === styles.spin, look(other['my-button']).color, look('plain').color].join();
-- a.module.css --
.my-button { composes: base from './base.module.css' }
.my-button::after { color: rgb(1, 1, 1); animation: spin 1s }
.größe::after { content: "größe ✓ 😀" }
:global(.plain)::after { color: rgb(3, 3, 3) }
@keyframes spin { to { top: 0 } }
-- base.module.css --
.base::after { color: red; margin: 5px }
-- other/a.module.css --
.my-button::after { color: rgb(2, 2, 2) }
`)
	each(t, []string{"--format=esm", "--format=iife --minify"}, func(t *testing.T, flags string) {
		page := serve(t, p.in(t).bundle("index.html", flags)).open("index.html")
		expect(t, "the styles", text(page, "seen"), `rgb(1, 1, 1),5px,"größe ✓ 😀",true,rgb(2, 2, 2),rgb(3, 3, 3)`)
	})
}

// Routes import random sheets, some by way of shared modules. Whichever route is visited first, the
// page must get each sheet once, in the order of its first import.
func TestSheetsKeepTheirOrder(t *testing.T) {
	const sheets, routes = 8, 3
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, p := rand.New(rand.NewPCG(seed, 0)), project(t, "-- index.html --\n<script type=module src=main.js></script>")
			for i := range sheets {
				p.write(fmt.Sprintf("s%d.css", i), fmt.Sprintf(".s%d { top: 0 }", i))
				p.write(fmt.Sprintf("s%d.js", i), fmt.Sprintf("import './s%d.css'; export default %d", i, i))
			}
			imports := func(count int) (code string, order []int) {
				order = random.Perm(sheets)[:count]
				for _, i := range order {
					code += fmt.Sprintf("import './s%d.%s';", i, []string{"css", "js"}[random.IntN(2)])
				}
				return code, order
			}
			main, order := imports(2)
			for _, route := range random.Perm(routes) {
				code, own := imports(4)
				p.write(fmt.Sprintf("r%d.js", route), code)
				main, order = main+fmt.Sprintf("(self.routes ??= []).push(() => import('./r%d.js'));", route), append(order, own...)
			}
			p.write("main.js", main)
			var want []string
			for _, i := range order {
				if name := fmt.Sprint(".s", i); !slices.Contains(want, name) {
					want = append(want, name)
				}
			}
			page := serve(t, p.bundle("index.html", pageLoaders[seed%2])).open("index.html")
			expect(t, "the rules", text(page, `(async () => {
				for (const route of routes) await route();
				return [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]).map((rule) => rule.selectorText).join();
			})()`), strings.Join(want, ","))
		})
	}
}

func TestWhereSheetsGo(t *testing.T) {
	p := project(t, `
-- a.js --
import './shared.css';
import './a.css';
require('./required.css');
self.load = () => import('./lazy.js');
-- b.js --
import './shared.css';
-- lazy.js --
import './lazy.css';
-- shared.css --
.shared { top: 0 }
-- a.css --
.a { top: 0 }
-- required.css --
.required { top: 0 }
-- lazy.css --
.lazy { top: 0 }
`)
	for flags, want := range map[string]string{
		"a.js":                          "a.css(.shared .a .required) a.js lazy-#.css(.lazy) lazy-#.js",
		"a.js b.js":                     "a.css(.a .required) a.js b.js lazy-#.css(.lazy) lazy-#.js shared-#.css(.shared)",
		"a.js --inline-dynamic-imports": "a.css(.shared .a .required .lazy) a.js",
		"b.js b=lazy.css":               "b.css(.lazy) b.js b2.css(.shared)",
		"b.js shared.css":               "b.js shared.css(.shared)",
	} {
		b := p.bundle(flags, "--minify")
		got := regexp.MustCompile(`\S+\.css`).ReplaceAllStringFunc(b.names(), func(name string) string {
			return name + "(" + strings.Join(regexp.MustCompile(`\.\w+`).FindAllString(b.text(name), -1), " ") + ")"
		})
		expect(t, flags, got, want)
	}
}
