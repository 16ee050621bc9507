package bazel_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// buildInWorker builds a target, and returns the process id of the worker, from Bazel's build events.
func (f fixture) buildInWorker(target string) string {
	f.t.Helper()
	file := filepath.Join(f.t.TempDir(), "events.json")
	f.build(target, "--build_event_json_file="+file)
	events, err := os.ReadFile(file)
	check(f.t, err)
	found := regexp.MustCompile(`"processId":(\d+),"mnemonic":"Jsld"`).FindAllSubmatch(events, -1)
	if len(found) != 1 {
		f.t.Fatalf("Bazel reports %d workers, want 1", len(found))
	}
	return string(found[0][1])
}

func TestTheWorkerSurvivesErrors(t *testing.T) {
	f := unpack(t, shared, "errors")
	worker := f.buildInWorker("app")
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
			if now := f.buildInWorker("app"); now != worker {
				t.Errorf("the worker was process %s, and is now %s", worker, now)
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
