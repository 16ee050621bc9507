package bazel_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"rules_jsld/tools/workspace"
)

func TestSources(t *testing.T) { testSources(t, shared) }

func TestSourcesOnBazel7(t *testing.T) { testSources(t, separate(t, bazel7(t), "workspace")) }

func testSources(t *testing.T, w workspace.Workspace) {
	f := unpack(t, w, "sources")
	for _, flags := range [][]string{nil, {"--@rules_jsld//rules:batch"}} {
		f.build("app", flags...)
		f.expectPrints("app/main.js", "generated, folder, nested, spaced, scoped, route, accent, h(b), aliased, workspace")
	}
	f.build("from_folder")
	expectIn(t, f.output("from_folder")["nested.js"], `"nested"`)
}

func TestPackages(t *testing.T) {
	f := unpack(t, shared, "packages")
	actions := f.build("app")
	f.expectPrints("app/main.js", "left with pad 1, right with pad 2, nested, built, renamed")
	// One for the entry, and one for each package.
	if got := workspace.Count(actions)["JsCompile"]; got != 7 {
		t.Errorf("Bazel ran %d compiles, want 7", got)
	}
	f.refuse("reaches_broken", "packages/node_modules/left/broken.js:1:")
	f.refuse("two_of_a_name", `two packages named "pad"`)

	// The warm link must notice that the same import now means another file.
	f.edit("node_modules/left/package.json", "./index.js", "./other.js")
	f.build("app")
	f.expectPrints("app/main.js", "other, right with pad 2, nested, built, renamed")
}

func TestOptions(t *testing.T) {
	f := unpack(t, shared, "options")

	t.Run("entries and text", func(t *testing.T) {
		f := f.in(t)
		// The library's entry is compiled once, by the library.
		if got := workspace.Count(f.build("entries"))["JsCompile"]; got != 2 {
			t.Errorf("Bazel ran %d compiles, want 2", got)
		}
		f.expectPrints("entries/main.js", "@first line\nsecond \"é\" line\nmain a=b\nc")
		f.expectPrints("entries/tools/admin.js", "@first line\nsecond \"é\" line\nlibrary")
	})

	t.Run("select", func(t *testing.T) {
		f := f.in(t)
		for mode, wantName := range map[string]bool{"fastbuild": true, "opt": false} {
			f.build("selected", "--compilation_mode="+mode)
			if code := f.output("selected")["main.js"]; strings.Contains(code, "longLocalName") != wantName {
				t.Errorf("with -c %s the code is:\n%s", mode, code)
			}
		}
	})

	t.Run("hidden maps", func(t *testing.T) {
		f := f.in(t)
		f.build("hidden", "--output_groups=+hidden_sourcemaps")
		if served := slices.Sorted(maps.Keys(f.output("hidden"))); !slices.Equal(served, []string{"generated.js"}) {
			t.Errorf("the served folder holds %q", served)
		}
		expectIn(t, f.output("hidden.maps")["generated.js.map"], "original.coffee")
	})
}
