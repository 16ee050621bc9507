package behaviour

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// program is a random graph of modules. It reports what it sees through the global log, and hands
// the global finish a promise that it is done.
type program struct {
	files   map[string]string
	entries []string
}

const externalCount = 3

// externals are packages that no bundle holds.
func externals() map[string]string {
	files := map[string]string{}
	for i := range externalCount {
		files[fmt.Sprintf("node_modules/external%d/index.js", i)] = fmt.Sprintf(`log("external %d runs"); exports.name = "external %[1]d";`, i)
	}
	return files
}

type edge struct {
	to   int
	form int
}

type generator struct {
	*rand.Rand
	commonJS  []bool
	imports   [][]edge
	lazy      [][]int
	atStart   []bool // an entry imports it statically, so it must not throw
	awaits    bool
	externals int // the chance that an import of one comes before another import
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) file(i int) string {
	if g.commonJS[i] {
		return fmt.Sprintf("m%d.cjs", i)
	}
	return fmt.Sprintf("m%d.mjs", i)
}

func generate(seed uint64, withExternals bool) program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	count, entries := 3+g.IntN(10), 1+g.IntN(5)/4
	cycles, commonJS, density := g.IntN(2)*15, g.IntN(3)*15, 10+g.IntN(30)
	if g.awaits = g.chance(35); withExternals {
		g.externals = 20
	}
	g.commonJS, g.imports, g.lazy = make([]bool, count), make([][]edge, count), make([][]int, count)
	for i := entries; i < count; i++ {
		g.commonJS[i] = g.chance(commonJS)
	}
	for i := range count {
		for _, to := range g.Perm(count) {
			switch {
			case g.commonJS[i] && !g.commonJS[to] || to < entries && entries > 1: // Node 20 cannot require an ES module.
			case to > i && g.chance(density), to <= i && g.chance(cycles):
				g.imports[i] = append(g.imports[i], edge{to, g.IntN(7)})
			}
			if to >= entries && g.chance(map[bool]int{true: 40, false: 6}[i < entries]) {
				g.lazy[i] = append(g.lazy[i], to)
			}
		}
	}
	g.atStart = make([]bool, count)
	var reach func(int)
	reach = func(i int) {
		if !g.atStart[i] {
			g.atStart[i] = true
			for _, e := range g.imports[i] {
				reach(e.to)
			}
		}
	}
	p := program{files: map[string]string{}}
	for i := range entries {
		reach(i)
		p.entries = append(p.entries, g.file(i))
	}
	for i := range count {
		if g.commonJS[i] {
			p.files[g.file(i)] = g.commonJSModule(i)
		} else {
			p.files[g.file(i)] = g.esModule(i, i < entries)
		}
	}
	return p
}

// loaders is an array of functions that each import() one module.
func (g *generator) loaders(i int) string {
	var list []string
	for _, to := range g.lazy[i] {
		list = append(list, fmt.Sprintf(g.pick(
			`() => import("./%s")`, `() => import("./%s")`, `async () => { const { id, more } = await import("./%s"); return { id, more } }`,
		), g.file(to)))
	}
	return "[" + strings.Join(list, ", ") + "]"
}

func (g *generator) commonJSModule(i int) string {
	lines := []string{g.pick("", `"use strict";`), fmt.Sprintf(`exports.id = %d; exports.count = 0;`, i)}
	if g.chance(30) {
		lines = append(lines, `Object.defineProperty(exports, "__esModule", { value: true });`)
	}
	for n, e := range g.imports[i] {
		lines = append(lines, fmt.Sprintf(`const d%d = require("./%s"); log("%d required", d%[1]d.id, d%[1]d.box);`, n, g.file(e.to), i))
	}
	lines = append(lines,
		fmt.Sprintf(`log("%d runs", this === module.exports);`, i),
		`exports.bump = function () { return ++exports.count; };`,
		`exports.box = { size: 1 }; exports.Thing = class Thing {}; exports.default = "fake default";`,
		fmt.Sprintf(`exports.only%d = 1; exports.more = () => %s;`, i, g.loaders(i)))
	// It never throws: Node 20 lets some later imports of such a module succeed.
	return strings.Join(lines, "\n")
}

func (g *generator) esModule(i int, isEntry bool) string {
	var head, reads []string
	for n, e := range g.imports[i] {
		if g.externals > 0 && g.chance(g.externals) {
			head = append(head, fmt.Sprintf(`import { name as external%d } from "external%d"`, n, g.IntN(externalCount)))
			reads = append(reads, fmt.Sprint("external", n))
		}
		from := fmt.Sprintf(`"./%s"`, g.file(e.to))
		switch e.form {
		case 0:
			head = append(head, "import "+from)
		case 1, 2:
			head = append(head, fmt.Sprintf("import { id as id%[1]d, count as count%[1]d, bump as bump%[1]d, box as box%[1]d, Thing as Thing%[1]d } from %s", n, from))
			for _, read := range []string{"id%d", "count%d", "bump%d()", "box%d.size", "box%d.size++", "typeof Thing%d", "new Thing%d()"} {
				reads = append(reads, fmt.Sprintf(read, n))
			}
		case 3:
			head = append(head, fmt.Sprintf("import * as ns%d from %s", n, from))
			for _, read := range []string{"ns%d.id", "ns%d.count", "ns%d.bump()", "ns%d.box", "Object.keys(ns%d)"} {
				reads = append(reads, fmt.Sprintf(read, n))
			}
		case 4:
			head, reads = append(head, fmt.Sprintf("import main%d from %s", n, from)), append(reads, fmt.Sprintf("typeof main%d", n))
		case 5:
			head = append(head, "export * from "+from)
		case 6:
			head = append(head, fmt.Sprintf("export { count as count%dof%d } from %s", e.to, i, from))
		}
	}
	read := func() string {
		return g.pick(append(slices.Clone(reads), "id", "count", "box.size", "globalThis.shared")...)
	}

	body := []string{
		fmt.Sprintf("export const id = %d, only%[1]d = 1;", i),
		g.pick("export let count = 0;", "export var count = 0;"),
		g.pick("export function bump() { return ++count; }", "export const bump = () => ++count;"),
		"export const box = { size: 1 };",
		g.pick("export class Thing {}", "export class Thing { size = id; }", "export function Thing() { this.size = count; }",
			fmt.Sprintf(`export class Thing { constructor() { log("%d makes a thing"); } }`, i)),
		g.pick("export default id;", "export default function () {}", "export default class {}", "export default () => 0;"),
		fmt.Sprintf("export function more() { return %s; }", g.loaders(i)),
	}
	for n := range g.IntN(5) {
		statement := g.pick(
			fmt.Sprintf(`log("%d runs");`, i),
			fmt.Sprintf(`log("%d sees", attempt(() => %s));`, i, read()),
			fmt.Sprintf(`log("%d sees", attempt(() => %s));`, i, read()),
			fmt.Sprintf(`export const early%d_%d = globalThis.shared;`, i, n),
			fmt.Sprintf(`globalThis.shared = %d;`, i),
			fmt.Sprintf(`Promise.resolve().then(() => log("%d ticks"));`, i),
			fmt.Sprintf(`for (var step%d = 0; step%[1]d < 2; step%[1]d++) attempt(() => %s);`, n, read()),
		)
		at := g.IntN(len(body) + 1)
		switch {
		case g.awaits && g.chance(25):
			statement = fmt.Sprintf(`log("%d waits"); await %s; log("%[1]d resumes");`, i, g.pick("0", "Promise.resolve().then().then()", "turn()"))
		case !g.atStart[i] && g.chance(25):
			statement = fmt.Sprintf(g.pick("const unused%d = %s;", "export const copy%d = %s;"), n+10*i, read())
		case !g.atStart[i] && g.chance(6):
			statement = fmt.Sprintf(`if (log) throw new Error("%d threw");`, i)
		case g.chance(10):
			statement, at = g.pick("box.size = 5;", "box.extra = {};", "Thing.prototype.tag = 1;", "count = 7;"), len(body)
		}
		body = slices.Insert(body, at, statement)
	}
	if isEntry {
		body = append(body, fmt.Sprintf(`finish(explore(more(), () => log("at last", attempt(() => %s), attempt(() => %s))));`, read(), read()))
	}
	return strings.Join(slices.Concat(head, body), "\n")
}
