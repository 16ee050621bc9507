package bazel_test

import (
	"strings"
	"testing"
)

func TestTheWorkerSurvivesErrors(t *testing.T) {
	f := unpack(t, shared, "errors")
	f.build("app")
	for _, mistake := range []struct {
		name, file, old, replacement string
		says                         []string
	}{
		{"syntax", "word.ts", "= 'fine'", "= = 'fine'", []string{"errors/word.ts:1:21: error", "export const word = = 'fine';", "^"}},
		{"missing file", "main.ts", "./word", "./ward", []string{"errors/main.ts:1:", `cannot find "./ward"`}},
		{"undeclared file", "main.ts", "./word", "./undeclared", []string{"errors/main.ts:1:", `cannot find "./undeclared"`}},
		{"missing package", "main.ts", "./word", "left-pad", []string{"errors/main.ts:1:", "deps"}},
		{"missing export", "word.ts", "const word", "const ward", []string{"errors/main.ts:1:10: error", `"word"`}},
		{"undeclared base", "tsconfig.json", "{}", `{"extends": "./base.json"}`, []string{"errors/tsconfig.json:1:", "js_tsconfig"}},
	} {
		t.Run(mistake.name, func(t *testing.T) {
			f := f.in(t)
			f.edit(mistake.file, mistake.old, mistake.replacement)
			f.refuse("app", mistake.says...)
			f.edit(mistake.file, mistake.replacement, mistake.old)
			_, output, err := f.Build(f.label("app"), "--worker_verbose")
			check(t, err)
			if strings.Contains(output, "Created new") {
				t.Errorf("the worker did not survive:\n%s", output)
			}
			f.expectPrints("app/main.js", "fine")
		})
	}

	f.refuse("no_entry", "entry_points")
	f.refuse("truncated_app", "truncated.jso: error", "truncated or damaged", "Delete it")
	f.refuse("foreign_app", "foreign.jso: error", "jsld did not write it")
	f.edit("word.ts", "fine", "still fine")
	f.build("app")
	f.expectPrints("app/main.js", "still fine")
}
