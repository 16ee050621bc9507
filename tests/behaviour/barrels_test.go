package behaviour

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// generateBarrels makes modules that pass a few names on in every way, so that export * often meets one twice.
// They form no cycle, since there the names that Node drops depend on which namespace is made first.
func generateBarrels(seed uint64, _ bool) program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 2))}
	count := 3 + g.IntN(5)
	g.commonJS = make([]bool, count)
	p, entry := program{files: map[string]string{}, entries: []string{"main.mjs"}}, ""
	var named [][2]string // each export that a statement names, with its file
	for i := range count {
		g.commonJS[i] = i < 2 && g.chance(30)
		text, earlier := fmt.Sprintf("let own = 'own%d';\n", i), len(named)
		for _, name := range []string{"a", "b", "c"} {
			switch {
			case g.chance(55):
				continue
			case g.commonJS[i]:
				text += fmt.Sprintf("exports.%s = '%[1]s%d';\n", name, i)
			case earlier > 0 && g.chance(60):
				from := named[g.IntN(earlier)]
				text += fmt.Sprintf(g.pick("export { %s as %s } from './%s';\n", "import { %s as %[2]s } from './%s'; export { %[2]s };\n"), from[0], name, from[1])
			default:
				text += fmt.Sprintf(g.pick("export let %s = 'same';\n", "export { own as %s };\n"), name)
			}
			named = append(named, [2]string{name, g.file(i)})
		}
		for other := range i {
			if !g.commonJS[i] && g.chance(45) {
				text += fmt.Sprintf("export * from './%s';\n", g.file(other))
			}
		}
		if p.files[g.file(i)] = text; !g.commonJS[i] {
			entry += fmt.Sprintf("import * as m%d from './%s'; log(%[1]d, Object.entries(m%[1]d));\n", i, g.file(i))
		}
	}
	p.files["main.mjs"] = entry + "finish();\n"
	return p
}

func TestRandomBarrels(t *testing.T) {
	t.Parallel()
	compareBatch(t, generateBarrels, *firstSeed, *firstSeed+*graphs/3)
}

func TestRandomBarrelsInDevelopment(t *testing.T) {
	t.Parallel()
	compareServed(t, generateBarrels)
}
