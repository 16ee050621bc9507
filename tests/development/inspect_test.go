package development

import (
	"encoding/json"
	"fmt"
	"testing"
)

var library = map[string]string{
	"main.js":   `import { used } from "./lib.js"; console.log(used())`,
	"lib.js":    `import { sharp } from "./c#/a.js"; export const used = () => sharp; export const unused = () => 2`,
	"c#/a.js":   `export const sharp = {}`,
	"broken.js": `export {`,
}

func TestDump(t *testing.T) {
	p := newProject(t, library)
	p.run("compile", "--out=lib.jso", "--src=lib.js")
	for _, file := range []string{"lib.js", "lib.jso"} {
		var dump struct {
			Path, Kind string
			Exports    map[string]any
		}
		text := p.run("dump", file)
		check(t, json.Unmarshal([]byte(text), &dump))
		if dump.Path != "lib.js" || dump.Kind != "esm" || len(dump.Exports) != 2 || dump.Exports["unused"] == nil {
			t.Errorf("%s gives %s", file, text)
		}
	}
	said, err := p.command("dump", "absent.js").CombinedOutput()
	expectIn(t, fmt.Sprint(err, string(said)), "exit status 1", "absent.js")
}

func TestWhy(t *testing.T) {
	p := newProject(t, library)
	expectIn(t, p.run("why", "lib.js#used", "main.js"), "is in the bundle", "main.js is an entry point", "main.js:1 uses used")
	expectIn(t, p.run("why", "lib.js#unused", "main.js"), "is not in the bundle")
	expectIn(t, p.run("why", "broken.js", "main.js"), "is not in the bundle")
	expectIn(t, p.run("why", "c#/a.js", "main.js"), "is in the bundle")
	expectIn(t, p.run("why", "c#/a.js#sharp", "main.js"), "is in the bundle", "lib.js:1 uses sharp")
	said, err := p.command("why", "lib.js#absent", "main.js").CombinedOutput()
	expectIn(t, fmt.Sprint(err, string(said)), "exit status 1", `no export named "absent"`)
}
