package runtime_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// lookUp uses Node's reader of source maps, so that the writer is not checked against itself.
const lookUp = `
const { SourceMap } = require('module');
const queries = JSON.parse(require('fs').readFileSync('queries.json', 'utf8'));
console.log(JSON.stringify(queries.map(({ map, places }) => {
  const reader = new SourceMap(JSON.parse(map));
  return places.map(({ line, column, indent }) => {
    const found = reader.findEntry(line, column);
    const exact = found.generatedLine === line && (found.generatedColumn === column || column === indent);
    return exact ? found.originalSource + ':' + found.originalLine + ':' + found.originalColumn : 'no segment';
  });
})));`

type place struct {
	Line   int `json:"line"`
	Column int `json:"column"`
	Indent int `json:"indent"` // a segment may take in the indentation
	mark   string
}

// A mark is a string, a member or a class that no minifier changes, and that is in the sources once.
var marks = regexp.MustCompile(`["'.]?mark\d+`)

// The lowest bit of a segment's first digit is the sign of its step along the line.
var backwards = regexp.MustCompile(`[,;][BDFHJLNPRTVXZbdfhjlnprtvxz13579/]\w*`)

func findMarks(text string) (places []place) {
	for line, text := range strings.Split(text, "\n") {
		for _, at := range marks.FindAllStringIndex(text, -1) {
			mark := text[at[0]:at[1]]
			if mark[0] == '.' {
				at[0]++
			}
			places = append(places, place{line, len(utf16.Encode([]rune(text[:at[0]]))), len(text) - len(strings.TrimLeft(text, " ")), strings.TrimLeft(mark, `"'.`)})
		}
	}
	return places
}

// expectMapped checks that every mark in the sources is in the bundle, and that its map leads back to it.
func expectMapped(t *testing.T, b built, sources map[string]string) {
	t.Helper()
	want := map[string]string{}
	for name, text := range sources {
		for _, p := range findMarks(text) {
			want[p.mark] = fmt.Sprintf("%s:%d:%d", name, p.Line, p.Column)
		}
	}
	type query struct {
		Map    string  `json:"map"`
		Places []place `json:"places"`
	}
	var queries []query
	for name, text := range b.files {
		if strings.HasSuffix(name, ".map") {
			continue
		}
		sourceMap := b.files[name+".map"]
		if code, encoded, isInline := strings.Cut(text, "sourceMappingURL=data:application/json;base64,"); isInline {
			decoded, err := base64.StdEncoding.DecodeString(strings.Fields(encoded)[0])
			check(t, err)
			text, sourceMap = code, string(decoded)
		}
		var parsed struct {
			Sources, SourcesContent []string
			Mappings                string
		}
		check(t, json.Unmarshal([]byte(sourceMap), &parsed))
		expect(t, "a segment that goes backwards in "+name, backwards.FindString(parsed.Mappings), "")
		for i, source := range parsed.Sources {
			expect(t, "the text of "+source, parsed.SourcesContent[i], sources[source])
		}
		queries = append(queries, query{sourceMap, append([]place{}, findMarks(text)...)})
	}
	encoded, err := json.Marshal(queries)
	check(t, err)
	b.write("queries.json", string(encoded))
	b.write("look-up.cjs", lookUp)
	var answers [][]string
	check(t, json.Unmarshal([]byte(b.node("look-up.cjs")), &answers))
	found := map[string]bool{}
	for i, q := range queries {
		for j, p := range q.Places {
			expect(t, "the origin of "+p.mark, answers[i][j], want[p.mark])
			found[p.mark] = true
		}
	}
	expect(t, "marks in the bundle", len(found), len(want))
}

// numbered gives each @@ in some files a mark of its own.
func numbered(files map[string]string) map[string]string {
	count := 0
	for _, name := range slices.Sorted(maps.Keys(files)) {
		files[name] = regexp.MustCompile("@@").ReplaceAllStringFunc(files[name], func(string) string {
			count++
			return fmt.Sprint("mark", count)
		})
	}
	return files
}

func TestSourceMaps(t *testing.T) {
	sources := numbered(map[string]string{
		"main.ts": "#!/usr/bin/env node\n/*! Licence */\nimport { größe, count, bump } from './lib/shared.js';\nimport * as all from './lib/shared.js';\n" +
			"import old from './old.cjs';\nimport './main.css';\nimport data from './data.json';\n" +
			"interface Gone { a: 1 }\nenum Kind { A = 1 }\nconst name: string = größe('😀 é', '@@', count).@@, second = bump('@@');\n" +
			"console.log(name, '@@', second, all.bump('@@').@@, old.@@, Kind.A, data, `two\nlines ${bump('@@')}`, '@@');\n" +
			"\timport('./lazy.js').then((lazy) => lazy.@@('@@')), new Worker(new URL('./worker.js', import.meta.url), '@@');\n" +
			"export default class { method() { return [bump, '@@', { count }, '@@']; } }\n",
		"lib/shared.js": "export let count = 0;\r\nconst name = self.@@;\r\n\r\nexport function größe(a) {\r\n  return name(a, '日本', '@@');\r\n}\r\n" +
			"export function unused() {}\r\nexport const bump = (by) => (count++, größe(by).@@('@@'));\r\n",
		"old.cjs":      "const { bump } = require('./lib/shared.js');\nexports.value = bump('@@', require('./required.js'), '@@');\n",
		"required.js":  "export const arrow = () => '@@', named = function () { return '@@' };\nexport let a = self.@@, { b } = self.@@;\nexport class C { static x = self.@@ }\n",
		"lazy.js":      "import { bump, count } from './lib/shared.js';\nimport './lazy.css';\nbump(count, '@@', count, '😀', '@@');\nexport { bump };\n",
		"worker.js":    "postMessage('@@');\n",
		"data.json":    "[\n  \"😀\", \"@@\"\n]\n",
		"main.css":     "@layer a;\n@import './lib/base.css' print;\n/* 😀 */ a { content: '😀 é'; background: url(data:,x) } @@ { top: 0 }\n\n@media screen {\n  @@ { left: 0 }\n}\n",
		"lib/base.css": "@@ {\r\n  right: 0;\r\n}\r\n\r\n  @@ { bottom: 0 }\r\n",
		"lazy.css":     "a { background: url(./dot.svg), url(dot.svg) } @@ { top: 1px }\n",
	})
	p := project(t, "-- dot.svg --\n<svg/>")
	for name, text := range sources {
		p.write(name, text)
	}
	each(t, []string{
		"--sourcemap", "--sourcemap=hidden --minify", "--sourcemap=inline --format=iife --minify --keep-names --global-name=A other=lazy.js",
		"--sourcemap --format=umd other=lazy.js --target=es2017", "--sourcemap --format=cjs --platform=node --preserve-modules",
	}, func(t *testing.T, flags string) {
		for _, banner := range []string{"", "/* é\r\n 😀 */ start();"} {
			expectMapped(t, p.in(t).bundle("main.ts --loader=.svg=dataurl", flags, " --banner="+banner), sources)
		}
	})
}

// A first bundle stands for a generator, whose output is the source of a second.
func TestInputMaps(t *testing.T) {
	sources := numbered(map[string]string{
		"gen/a.ts":  "import { b } from './b.ts';\nimport './a.css';\n\nexport const a = (x: number) => b('é😀', '@@', x).@@;\n",
		"gen/b.ts":  "export function b(...all: unknown[]) {\n  return self.@@(all, '@@');\n}\n",
		"gen/a.css": "\n  @@ { top: 0 }\n\n@@ { left: 0 }\n",
		"main.js":   "import { a } from './gen/out.js';\nimport './gen/out.css';\nconsole.log(a('@@'));\n",
	})
	each(t, []string{"--sourcemap --minify", "--sourcemap=inline"}, func(t *testing.T, flags string) {
		first, second := project(t), project(t)
		for name, text := range sources {
			first.write(strings.TrimPrefix(name, "gen/"), text)
		}
		for name, text := range first.bundle("out=a.ts", flags).files {
			second.write("gen/"+name, text)
		}
		second.write("main.js", sources["main.js"])
		expectMapped(t, second.bundle("main.js --sourcemap"), sources)
		expectMapped(t, second.bundle("main.js --sourcemap --minify"), sources)
	})
}

func TestBrokenInputMap(t *testing.T) {
	b, problems := project(t, "-- main.js --\nconsole.log(1);\n//# sourceMappingURL=main.js.map\n-- main.js.map --\n{").try("main.js --sourcemap")
	expectMatch(t, "the warning", problems.String(), `main.js:2:.*\[invalid-source-map]`)
	expectMatch(t, "the map", b.text("main.js.map"), `"sources":\["main.js"]`)
}

func TestHiddenMapsAreNotNamed(t *testing.T) {
	b := app(t).bundle("main.js --sourcemap=hidden")
	expectMatch(t, "the files", b.names(), "main.css main.css.map main.js main.js.map")
	for name, text := range b.files {
		if strings.Contains(text, "sourceMappingURL") {
			t.Errorf("%s names its map", name)
		}
	}
}
