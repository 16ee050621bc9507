package bundle

import (
	"encoding/json"
	"strings"
	"testing"

	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/sourcemap"
	"rules_jsld/tools/workspace"
)

// Whatever a source's own map holds, the bundle is built, and its map refers only to what it lists.
func FuzzInputMap(f *testing.F) {
	const plain = `{"version":3,"sourceRoot":"r","sources":["a.ts","/b.ts"],"sourcesContent":["a",null],"names":["n"],"mappings":"AAAA,OCAAA;ADCA,E,IAAIA"}`
	f.Add(plain)
	f.Add(`{"version":3,"sections":[{"offset":{"line":0,"column":2},"map":` + plain + `},{"offset":{"line":1,"column":0},"map":` + plain + `}]}`)
	f.Add(`{"version":3,"sources":["\ud800",1],"sourcesContent":["\ud800"],"names":["\udc00\""],"mappings":"AA+/////D+/////DA;AAAAA"}`)
	f.Add(`{"version":3,"sources":[],"mappings":"AAAA"}`)
	opts := options.Default()
	opts.Sourcemap = "linked"
	folder := workspace.Workspace{Dir: f.TempDir()}
	builder, err := New(folder.Dir, opts, entries)
	if err == nil {
		err = folder.Write(map[string]string{
			"main.js": `import { a } from "./a.js"; import "./a.css"; console.log(a)`,
			"a.js":    "export let a = f(1);\nfunction f(b) { return a + b }\n//# sourceMappingURL=in.map",
			"a.css":   "a { color: red }\nb { top: 0 }\n/*# sourceMappingURL=in.map */",
		})
	}
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, inputMap string) {
		if err := folder.Write(map[string]string{"in.map": inputMap}); err != nil {
			t.Fatal(err)
		}
		result, problems := builder.Build(t.Context())
		if result == nil {
			t.Fatal(problems)
		}
		for _, file := range result.Files {
			if strings.HasSuffix(file.Path, ".map") {
				var text strings.Builder
				_, _ = file.WriteTo(&text)
				expectValidMap(t, text.String())
			}
		}
	})
}

func expectValidMap(t *testing.T, text string) {
	var parsed struct {
		Sources, Names []string
		Mappings       string
	}
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	var fields [5]int // column, source, line, column, name
	for line := range strings.SplitSeq(parsed.Mappings, ";") {
		fields[0] = 0
		for segment := range strings.SplitSeq(line, ",") {
			for i, at := 0, 0; at < len(segment); i++ {
				var change int
				change, at = sourcemap.ReadVLQ([]byte(segment), at)
				if fields[i] += change; fields[i] < 0 || i == 1 && fields[i] >= len(parsed.Sources) || i == 4 && fields[i] >= len(parsed.Names) {
					t.Fatalf("field %d of %q is %d in %s", i, segment, fields[i], text)
				}
			}
		}
	}
}

// A stack overflow cannot be recovered from, so it would end a worker.
func TestDeeplyNestedInputMapIsPassedOver(t *testing.T) {
	folder, opts := workspace.Workspace{Dir: t.TempDir()}, options.Default()
	opts.Sourcemap = "linked"
	builder, err := New(folder.Dir, opts, entries)
	if err == nil {
		err = folder.Write(map[string]string{"main.js": "f()\n//# sourceMappingURL=in.map", "in.map": strings.Repeat("[", 5_000_000)})
	}
	if err != nil {
		t.Fatal(err)
	}
	if result, problems := builder.Build(t.Context()); result == nil || !strings.Contains(problems.String(), "invalid-source-map") {
		t.Errorf("got %q", problems)
	}
}
