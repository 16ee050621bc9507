package runtime_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var seeds = flag.Int("seeds", 3, "How many random projects to edit, for each set of flags.")

// Each edit changes a module's code, but neither its imports nor which exports are used.
var edits = map[string][2]string{
	"string":        {"'text'", "'other text'"},
	"comment":       {"/* room */", "// A comment.\n"},
	"constant":      {"= 1000;", "= 2000;"},
	"locals":        {"/* body */", "for (let a = 0, b = 1, c = 2, d = 3, e = 4; a < x; a++) x -= b * c + d * e * Math.random();"},
	"use counts":    {"/* body */", "x += own() + own() + own() + own() + own() + own();"},
	"declaration":   {"/* room */", "let extra = 0; globalThis.extra = () => ++extra;"},
	"effect":        {"/* room */", "console.log('new');"},
	"global":        {"/* body */", "x += e + t + n + a;"},
	"lowered":       {"/* body */", "x += new (class { #p = 1; q = this.#p })().q;"},
	"renamed":       {"own", "renamed"},
	"unused export": {"/* room */", "export const unused = 1;"},
	"reassigned":    {"/* body */", "state = x;"},
	"rule":          {"top: 0", "top: 1px"},
}

// randomProject writes two entries, lazy routes, modules that they share, style sheets and a worker.
// Each file holds its name as a marker. It returns the files that an edit may change.
func randomProject(p folder, random *rand.Rand) (names []string) {
	const modules, roots = 14, 6
	for i := range modules {
		name := fmt.Sprintf("m%d", i)
		code, sum := "", "own()"
		for to := max(i+1, roots); to < modules; to++ {
			if random.IntN(4) == 0 {
				code += fmt.Sprintf("import { run as run%d, LIMIT as limit%[1]d, state as state%[1]d } from './m%[1]d.js';\n", to)
				sum += fmt.Sprintf(" + run%d(limit%[1]d, state%[1]d)", to)
			}
		}
		for to := max(i+1, 2); to < roots; to++ {
			if i < 2 || random.IntN(3) == 0 {
				sum += fmt.Sprintf(" + import('./m%d.js')", to)
			}
		}
		if random.IntN(4) == 0 {
			code, names = code+"import './"+name+".css';\n", append(names, name+".css")
			p.write(name+".css", ".marker-"+name+"-css { top: 0 }")
		}
		if i == 3 || i == 9 {
			sum += " + new Worker(new URL('./worker.js', import.meta.url))"
		}
		if i < roots {
			code += "globalThis.run = run;\n"
		}
		p.write(name+".js", code+`/* room */
export const LIMIT = 1000;
export let state = 0;
function own() { return 'marker-`+name+`-js' + 'text' + Math.random() }
export function run(x) { /* body */ return x + `+sum+` }`)
		names = append(names, name+".js")
	}
	p.write("worker.js", "/* room */ postMessage('marker-worker-js' + 'text')")
	return append(names, "worker.js")
}

func TestNoHashCascade(t *testing.T) {
	each(t, []string{
		"m0.js --minify", "m0.js m1.js --sourcemap", "m0.js m1.js --minify --integrity --runtime-chunk=shared",
		"m0.js m1.js --format=iife --minify --sourcemap --runtime-chunk=shared --target=es2020", "m0.js --format=umd --target=es2020",
		"m0.js m1.js --format=cjs --minify", "m0.js --format=iife --chunk-loading=import-scripts --minify --target=es2020",
	}, func(t *testing.T, flags string) {
		// With a shared runtime, a classic entry holds only the order of its first chunks, which effects decide.
		entriesStay := strings.Contains(flags, "shared") && strings.Contains(flags, "iife")
		for seed := range uint64(*seeds) {
			random, p := rand.New(rand.NewPCG(seed, uint64(len(flags)))), project(t)
			names := randomProject(p, random)
			before := p.bundle(flags)
			for _, kind := range slices.Sorted(maps.Keys(edits)) {
				edit := edits[kind]
				candidates := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(p.read(name), edit[0]) })
				if len(candidates) == 0 {
					continue
				}
				name := candidates[random.IntN(len(candidates))]
				source := p.read(name)
				p.write(name, strings.ReplaceAll(source, edit[0], edit[1]))
				if changed := cascade(before, p.bundle(flags), name, entriesStay && kind != "effect" && kind != "declaration" && kind != "reassigned"); changed != nil {
					t.Errorf("seed %d: the edit %q of %s also changed %s", seed, kind, name, changed)
				}
				p.write(name, source)
			}
		}
	})
}

// cascade lists the files that differ, other than the edited file's own and those with the chunk table.
func cascade(before, after built, edited string, entriesStay bool) (changed []string) {
	marker := "marker-" + strings.ReplaceAll(edited, ".", "-")
	for name, text := range after.files {
		script := strings.TrimSuffix(name, ".map")
		isOwn := strings.Contains(after.files[script], marker)
		isEntry := !hashInName.MatchString(script) && strings.HasSuffix(script, ".js")
		hasTable := script == "runtime.js" || isEntry && !entriesStay
		if old, existed := before.files[name]; old != text && (!isOwn && !hasTable || existed && hashInName.MatchString(name)) {
			changed = append(changed, name)
		}
	}
	return changed
}

func TestHashCoversTheWholeFile(t *testing.T) {
	p, seen := app(t), map[string]string{}
	for _, flags := range []string{"", "--sourcemap", "--sourcemap=inline", "--sourcemap=hidden", "--banner=//", "--footer=//", "--format=iife"} {
		for name, text := range p.bundle("main.js --entry-names=[name]-[hash]", flags).files {
			if other, known := seen[name]; known && other != text {
				t.Errorf("%s has other contents with %s", name, flags)
			}
			seen[name] = text
		}
	}
}
