package bazel_test

import (
	"fmt"
	"testing"
)

func TestOnlyWhatChangedRuns(t *testing.T) {
	f := unpack(t, shared, "incremental")
	expectRan(t, f.build("app"), counts{"Genrule": 1, "JsSettings": 1, "JsManifest": 3, "JsCompile": 5, "JsRuntime": 1, "JsLink": 1})
	f.expectPrints("app/main.js", "a1 b1 c1 generated v1")

	for _, step := range []struct {
		name, file, old, replacement string
		ran                          counts
		prints                       string
	}{
		{"a module", "a.ts", "a1", "a2", counts{"JsCompile": 1, "JsLink": 1}, "a2 b1 c1 generated v1"},
		{"a module in a batch", "b.ts", "b1", "b2", counts{"JsCompile": 1, "JsLink": 1}, "a2 b2 c1 generated v1"},
		{"a revert", "a.ts", "a2", "a1", counts{"JsCompile": 1, "JsLink": 1}, "a1 b2 c1 generated v1"},
		{"the version", "package.json", "1.0.0", "1.0.1", counts{"JsSettings": 1, "JsManifest": 1, "JsLink": 1}, "a1 b2 c1 generated v1"},
		{"link_define", "BUILD.bazel", `'"v1"'`, `'"v2"'`, counts{"JsLink": 1}, "a1 b2 c1 generated v2"},
	} {
		t.Run(step.name, func(t *testing.T) {
			f := f.in(t)
			f.edit(step.file, step.old, step.replacement)
			expectRan(t, f.build("app"), step.ran)
			f.expectPrints("app/main.js", step.prints)
		})
	}

	t.Run("a new file that hides another", func(t *testing.T) {
		f := f.in(t)
		f.write("c.tsx", "export const c = 'c2';")
		expectRan(t, f.build("app"), counts{"JsManifest": 1, "JsCompile": 1, "JsLink": 1})
		f.expectPrints("app/main.js", "a1 b2 c2 generated v2")
	})
	t.Run("other target platforms", func(t *testing.T) {
		expectRan(t, f.in(t).build("binaries"), counts{})
	})
	t.Run("another profile generates nothing again", func(t *testing.T) {
		expectRan(t, f.in(t).build("minified"), counts{"JsSettings": 1, "JsManifest": 3, "JsCompile": 6, "JsRuntime": 1, "JsLink": 1})
	})
}

func TestBundlesShareTheirCompiles(t *testing.T) {
	const bundles, modules, tarballs = 10, 3, 1
	f := unpack(t, shared, "sharing")
	tarball := pack(t, map[string][]byte{"package.json": []byte(f.read("package/package.json")), "index.js": []byte(f.read("package/index.js"))})
	f.write("shout.tgz", string(tarball))
	f.edit("package-lock.json", "$INTEGRITY", integrity(tarball))
	check(t, f.UseLockFile("sharing", f.label("package-lock.json")))

	var labels []string
	for i := range bundles {
		labels = append(labels, f.label(fmt.Sprint("tenant", i)))
	}
	expect := func(want counts, mark string) {
		t.Helper()
		actions, err := f.Build(labels...)
		check(t, err)
		expectRan(t, actions, want)
		for i := range bundles {
			f.expectPrints(fmt.Sprintf("tenant%d/main.js", i), fmt.Sprintf("TENANT%d in region%[1]d%s", i, mark))
		}
	}
	const otherTargets = 4 // the libraries, and the package's instance and name
	expect(counts{"JsCompile": modules + tarballs, "JsManifest": bundles + otherTargets, "JsRuntime": bundles, "JsLink": bundles}, "!")
	f.edit("punctuation.ts", "!", "?")
	expect(counts{"JsCompile": 1, "JsLink": bundles}, "?")
}
