// Package churn makes seeded random changes to a small project, for the tests that compare a warm
// build with a cold one.
package churn

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"rules_jsld/tools/workspace"
)

var (
	changes = flag.Int("changes", 100, "How many random changes a warm build is put through.")
	seed    = flag.Uint64("seed", 1, "The seed of those changes.")
)

const (
	modules = 6
	entry   = `import { value } from "./src/m0"; import dep from "dep"; import "./style.css"; import view from "./view.jsx";` +
		`import data from "./data.json"; import legacy from "./legacy.cjs"; import logo from "./logo.svg";` +
		"console.log(value, dep, view, data.a, legacy, logo, name => import(`./pages/${name}.js`))"
)

// Project has the entry main.js, which imports the package in node_modules/dep.
type Project struct {
	*rand.Rand
	dir    workspace.Workspace
	t      testing.TB
	before map[string]string // each module's text before its last edit
	added  string            // the file that the entry last gained an import of
}

// New writes the project into a folder.
func New(t testing.TB, dir string) *Project {
	p := &Project{Rand: rand.New(rand.NewPCG(*seed, 0)), dir: workspace.Workspace{Dir: dir}, t: t, before: map[string]string{}}
	p.check(p.dir.Write(map[string]string{
		"main.js": entry, "view.jsx": "export default <p />", "pages/0.js": "export default 0",
		"node_modules/dep/jsx-runtime.js": "export const jsx = () => 0",
		"node_modules/dep/one.js":         "export default 1", "node_modules/dep/two.js": "export default 2",
	}))
	p.check(p.dir.Write(p.others()))
	p.writeModules("src")
	return p
}

// Pick returns one of the choices.
func (p *Project) Pick(choices ...string) string { return choices[p.IntN(len(choices))] }

// Run makes the changes, and calls changed after each. A broken project is mended by the next change.
func (p *Project) Run(changed func(what string, broken bool)) {
	for step := range *changes {
		i := p.IntN(modules)
		file, shadow, page := fmt.Sprintf("src/m%d.js", i), fmt.Sprintf("src/m%d.ts", i), fmt.Sprintf("pages/%d.js", i)
		old := p.read(file)
		change := p.Pick("edit", "edit by rename", "edit in halves", "retouch", "retouch", "retouch", "revert", "break", "delete",
			"shadow", "unshadow", "page", "other", "other", "swap folder", "new import")
		what := fmt.Sprint("step ", step, ", ", change, " ", file)
		switch change {
		case "edit":
			p.write(file, p.module(i))
		case "edit by rename":
			p.write(file+".saving", p.module(i))
			p.rename(file+".saving", file)
		case "edit in halves":
			p.writeInHalves(file, p.module(i))
		case "retouch": // The object keeps its shape, so the link keeps its plan.
			p.write(file, p.Pick("", "\n", " ")+logged.ReplaceAllString(old, p.log()))
		case "revert":
			if text, edited := p.before[file]; edited {
				p.write(file, text)
			}
		case "break", "delete":
			if p.write(file, "export {"); change == "delete" {
				p.check(os.Remove(p.dir.Path(file)))
			}
			changed(what, true)
			p.write(file, old)
		case "shadow":
			p.write(shadow, p.module(i))
		case "unshadow":
			_ = os.Rename(p.dir.Path(shadow), p.dir.Path(file)) // There may be none.
		case "page":
			if os.Remove(p.dir.Path(page)) != nil {
				p.write(page, fmt.Sprint("export default ", step))
			}
		case "other":
			others := p.others()
			name := p.Pick(slices.Sorted(maps.Keys(others))...)
			p.write(name, others[name])
		case "swap folder":
			p.writeModules("next")
			p.rename("src", "old")
			p.rename("next", "src")
			p.check(os.RemoveAll(p.dir.Path("old")))
		case "new import":
			dropped := p.added
			p.added = fmt.Sprintf("new%d.js", step)
			p.write(p.added, p.log())
			if p.write("main.js", `import "./`+p.added+`";`+entry); dropped != "" {
				p.check(os.Remove(p.dir.Path(dropped)))
			}
		}
		if p.read(file) != old {
			p.before[file] = old
		}
		changed(what, false)
	}
}

var logged = regexp.MustCompile(`console\.log\("[^"]*"\);`)

func (p *Project) log() string {
	return `console.log("` + p.Pick("x", "y", "é😀", "a longer text") + `");`
}

// module imports only later ones, and may leave one unreached.
func (p *Project) module(i int) string {
	text := fmt.Sprintf("export const value = %d; %s\n", p.IntN(3), p.log())
	text += "export function f(" + p.Pick("", "a", "value2, b") + ") { " + p.log() + " return value }\n"
	for later := i + 1; later < modules; later++ {
		text += strings.ReplaceAll(p.Pick("", "", `import "./m#";`, `import("./m#");`, `import { value as v# } from "./m#"; console.log(v#);`,
			`import * as n# from "./m#"; n#.f();`), "#", fmt.Sprint(later))
	}
	return text
}

// others returns a version of each file that is not an ES module.
func (p *Project) others() map[string]string {
	return map[string]string{
		"tsconfig.json":                 `{"compilerOptions":{"jsx":"` + p.Pick("react", "preserve") + `","jsxImportSource":"dep"}}`,
		"package.json":                  `{"sideEffects":` + p.Pick("true", "false") + p.Pick(`,"type":"module"`, "") + "}",
		"node_modules/dep/package.json": `{"main":"` + p.Pick("one.js", "two.js") + `"}`,
		"style.css":                     "a { color: " + p.Pick("red", "blue") + "; background: url(logo.svg) }",
		"logo.svg":                      p.Pick("<svg/>", "<svg></svg>"),
		"data.json":                     `{"a": ` + p.Pick("1", "[2]", `"three", "b": 4`) + "}",
		"legacy.cjs":                    p.log() + p.Pick("exports.a = 1", "module.exports = 2", `require("./src/m5")`),
	}
}

func (p *Project) writeModules(folder string) {
	for i := range modules {
		p.write(fmt.Sprintf("%s/m%d.js", folder, i), p.module(i))
	}
}

func (p *Project) writeInHalves(name, text string) {
	out, err := os.Create(p.dir.Path(name))
	p.check(err)
	for _, half := range strings.SplitAfterN(text, ";", 2) {
		time.Sleep(time.Duration(p.IntN(3)) * time.Millisecond)
		_, err = out.WriteString(half)
		p.check(err)
	}
	p.check(out.Close())
}

func (p *Project) read(name string) string {
	data, err := os.ReadFile(p.dir.Path(name))
	p.check(err)
	return string(data)
}

func (p *Project) write(name, text string) { p.check(p.dir.Write(map[string]string{name: text})) }

func (p *Project) rename(from, to string) { p.check(os.Rename(p.dir.Path(from), p.dir.Path(to))) }

func (p *Project) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}
