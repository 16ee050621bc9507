package bazel_test

import "testing"

func TestStrictDeps(t *testing.T) {
	f := unpack(t, shared, "strict")
	f.build("app")
	for _, mistake := range []struct{ name, specifier, says, dep string }{
		{"a file", "./inner/word.js", `"./inner/word.js" is in //strict:inner, which is not a direct dependency of //strict:app`, "//strict:inner"},
		{"a package", "pad", `"pad" is in strict/node_modules/pad`, "//strict:pad"},
		{"an unknown package", "@scope/left/sub", `cannot find the package "@scope/left"`, "@npm//@scope/left"},
	} {
		t.Run(mistake.name, func(t *testing.T) {
			f := f.in(t)
			f.write("main.js", "import { word } from '"+mistake.specifier+"';\nconsole.log(word);")
			f.refuse("app", "strict/main.js:1:", mistake.says, "buildozer 'add deps "+mistake.dep+"' '//strict:app'")
		})
	}
	f.write("main.js", "globalThis.name = 'word';\nimport(`./inner/${name}.js`).then(({ word }) => console.log(word));")
	f.refuse("app", "strict/main.js:2:", "buildozer 'add deps //strict:inner' '//strict:app'")
	f.edit("BUILD.bazel", `[":outer"]`, `[":inner"]`)
	f.build("app")
	f.expectPrints("app/main.js", "inner")
}

func TestTargetsOfOtherRuleSets(t *testing.T) {
	f := unpack(t, shared, "foreign")
	f.build("app", "--spawn_strategy=sandboxed")
	f.expectPrints("app/main.js", "inner src one copy")
	f.edit("main.js", "'outer'", "'inner'")
	f.refuse("app", `cannot find the package "inner"`)
}
