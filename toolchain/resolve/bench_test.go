package resolve

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"rules_jsld/toolchain/object"
)

type sampleImport struct{ importer, specifier, want string }

// application makes a TypeScript project with 50 files to a folder and six imports to a file.
// One of its packages has an exports map of 700 subpaths.
func application(size int) (fixture, []sampleImport) {
	const subpaths = 700
	files := fixture{
		"package.json":                    `{"type": "module"}`,
		"tsconfig.json":                   `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`,
		"node_modules/react/package.json": `{"exports": {".": {"react-server": "./server.js", "default": "./index.js"}}}`,
		"node_modules/react/index.js":     "",
	}
	var exports []string
	for i := range subpaths {
		files[fmt.Sprintf("node_modules/dates/f%d.js", i)] = ""
		exports = append(exports, fmt.Sprintf(`"./f%d": {
			"require": {"types": "./f%[1]d.d.cts", "default": "./f%[1]d.cjs"},
			"import": {"types": "./f%[1]d.d.ts", "default": "./f%[1]d.js"}}`, i))
	}
	files["node_modules/dates/package.json"] = `{"sideEffects": false, "exports": {` + strings.Join(exports, ",") + "}}"

	random := rand.New(rand.NewPCG(1, 2))
	stem := func(i int) string { return fmt.Sprintf("features/area%d/Component%d", i/50, i) }
	file := func(i int) string { return "src/" + stem(i) + []string{".ts", ".tsx"}[i%2] }
	var imports []sampleImport
	for i := range size {
		importer := file(i)
		files[importer] = ""
		add := func(specifier, want string) { imports = append(imports, sampleImport{importer, specifier, want}) }
		for range 2 {
			near := i/50*50 + random.IntN(50)
			add(fmt.Sprint("./Component", near), file(near))
		}
		far, mapped, date := random.IntN(size), random.IntN(size), random.IntN(subpaths)
		add("../../"+stem(far), file(far))
		add("@/"+stem(mapped), file(mapped))
		add("react", "node_modules/react/index.js")
		add(fmt.Sprint("dates/f", date), fmt.Sprintf("node_modules/dates/f%d.js", date))
	}
	return files, imports
}

// BenchmarkCold resolves 60,000 imports of 10,000 files with a new Resolver, on one core.
func BenchmarkCold(b *testing.B) {
	files, imports := application(10_000)
	run := func(name string, fs FS) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r := New(fs, Config{})
				for _, i := range imports {
					if _, err := r.Resolve(i.importer, i.specifier, object.Static); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
	run("disk", Disk(files.write(b)))
	run("tree", files.tree())
}

func BenchmarkNewTree(b *testing.B) {
	paths := make([]string, 100_000)
	for i := range paths {
		paths[i] = fmt.Sprintf("src/features/area%d/Component%d.tsx", i/50, i)
	}
	for b.Loop() {
		NewTree(paths, nil)
	}
}
