package behaviour

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestRandomCyclesWithoutSideEffects(t *testing.T) {
	t.Parallel()
	compareBatch(t, generateLibrary, *firstSeed, *firstSeed+*graphs/3)
}

// generateLibrary makes a package without side effects whose modules import each other, and pages that
// each use a little of it. A module starts by reading only what Node has run by then.
func generateLibrary(seed uint64, _ bool) program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 3))}
	count, density, throughBarrel := 3+g.IntN(6), 15+g.IntN(30), g.IntN(3)*30
	barrel := count
	name := func(i int) string {
		return map[bool]string{true: "index.mjs", false: fmt.Sprintf("m%d.mjs", i)}[i == barrel]
	}
	importOf := func(folder string, used, from int) string {
		return fmt.Sprintf("import { value%[1]d, read%[1]d, Thing%[1]d } from './%s%s';\n", used, folder, name(from))
	}
	files := map[string]string{"library/package.json": fmt.Sprintf(`{ "sideEffects": %t }`, g.chance(20))}
	imports, uses := make([][]int, count+1), make([][]int, count)
	for _, i := range g.Perm(count) {
		imports[barrel] = append(imports[barrel], i)
		files["library/index.mjs"] += fmt.Sprintf("export %s from './%s';\n",
			g.pick("*", fmt.Sprintf("{ value%d, read%[1]d, Thing%[1]d, later%[1]d }", i), fmt.Sprintf("{ value%d, read%[1]d, Thing%[1]d, later%[1]d }", i)), name(i))
		for _, used := range g.Perm(count) {
			if used != i && g.chance(density) {
				from := map[bool]int{true: barrel, false: used}[g.chance(throughBarrel)]
				imports[i], uses[i] = append(imports[i], from), append(uses[i], used)
				files["library/"+name(i)] += importOf("", used, from)
			}
		}
	}

	var ran []int
	entered := map[int]bool{}
	var run func(int)
	run = func(i int) {
		if !entered[i] {
			entered[i] = true
			for _, to := range imports[i] {
				run(to)
			}
			ran = append(ran, i)
		}
	}
	var loaders []string
	for page := range 1 + g.IntN(4) {
		file, head, body := fmt.Sprintf("page%d.mjs", page), "", ""
		for _, used := range g.Perm(count)[:g.IntN(3)] {
			from := map[bool]int{true: barrel, false: used}[g.chance(85)]
			run(from)
			head += fmt.Sprintf("import { value%[1]d, Thing%[1]d, later%[1]d } from './library/%s';\n", used, name(from))
			body += fmt.Sprintf("log(%d, %s);\n", page, fmt.Sprintf(g.pick("value%d", "Thing%d.size", "later%d()"), used))
		}
		if files[file] = head + body; page > 0 {
			files[file] += "export const more = () => [];\n"
			loaders = append(loaders, fmt.Sprintf("() => import('./%s')", file))
		}
	}
	files["page0.mjs"] += fmt.Sprintf("finish(explore([%s], () => {}));\n", strings.Join(loaders, ", "))
	run(barrel)

	// What each module's function reads is chosen first, so that only those who may will call it.
	reads := make([]int, count)
	for i := range reads {
		choices := append(slices.Clone(uses[i]), i)
		reads[i] = choices[g.IntN(len(choices))]
	}
	for i := range count {
		earlier := ran[:slices.Index(ran, i)]
		values, bases, later := []string{"0"}, []string{""}, []string{fmt.Sprint("value", i)}
		for _, used := range uses[i] {
			if slices.Contains(earlier, used) {
				values, bases = append(values, fmt.Sprint("value", used)), append(bases, fmt.Sprint(" extends Thing", used))
			}
			if slices.Contains(earlier, reads[used]) {
				values = append(values, fmt.Sprintf("read%d()", used), fmt.Sprintf("[0].map(() => read%d())[0]", used))
			}
			if g.chance(60) {
				later = append(later, fmt.Sprintf(g.pick("value%d", "Thing%d.size"), used))
			}
		}
		files["library/"+name(i)] += fmt.Sprintf("export %s value%d = [%[2]d, %s];\n", g.pick("const", "var"), i, g.pick(values...)) +
			fmt.Sprintf("export function read%d() { return value%d; }\n", i, reads[i]) +
			fmt.Sprintf("export class Thing%d%s { static size = %s; }\n", i, g.pick(bases...), g.pick(values...)) +
			fmt.Sprintf("export const later%d = () => [%s];\n", i, strings.Join(later, ", "))
	}
	return program{files, []string{"page0.mjs"}}
}
