package project

import (
	"encoding/json"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rules_jsld/toolchain/diag"
)

// files is a Host in which "extends" is always a relative path.
type files map[string]string

func (f files) ReadFile(name string) ([]byte, error) {
	if text, found := f[name]; found {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (f files) FindTSConfig(from, specifier string) (string, bool) {
	name := path.Join(path.Dir(from), specifier)
	_, found := f[name]
	return name, found
}

func TestSettings(t *testing.T) {
	options := func(text string) string { return `{"extends": "./base.json", "compilerOptions": {` + text + "}}" }
	for text, want := range map[string]Settings{
		"":                  {},
		"// only a comment": {},
		"\uFEFF{ /* a */\r\n\"compilerOptions\": {\"jsx\": \"React\",},\r\n} // end": {JSX: "react"},

		options(``):                   {JSXFactory: "h"},
		options(`"jsxFactory": null`): {},
		options(`"jsxFactory": "\u0067", "jsxImportSource": "preact"`):            {JSXFactory: "g", JSXImportSource: "preact"},
		`{"compilerOptions": {"strict": true}}`:                                   {AlwaysStrict: true},
		`{"compilerOptions": {"strict": true, "alwaysStrict": false}}`:            {},
		`{"compilerOptions": {"importsNotUsedAsValues": "error"}}`:                {KeepUnusedImports: true},
		`{"compilerOptions": {"experimentalDecorators": true}}`:                   {ExperimentalDecorators: true},
		`{"compilerOptions": {"target": "ES5"}}`:                                  {AssignClassFields: true},
		`{"compilerOptions": {"target": "ES2021"}}`:                               {AssignClassFields: true},
		`{"compilerOptions": {"target": "ES2022"}}`:                               {},
		`{"compilerOptions": {"target": "ESNext"}}`:                               {},
		`{"compilerOptions": {"useDefineForClassFields": false}}`:                 {AssignClassFields: true},
		`{"compilerOptions": {"target": "es6", "useDefineForClassFields": true}}`: {},
	} {
		host := files{"tsconfig.json": text, "base.json": `{"compilerOptions": {"jsxFactory": "h"}}`}
		config, err := LoadTSConfig(host, "tsconfig.json")
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if config.Settings != want {
			t.Errorf("%q:\n got %+v\nwant %+v", text, config.Settings, want)
		}
	}
}

func TestPathsStartFromBaseURLOrTheirOwnFile(t *testing.T) {
	base := `{"compilerOptions": {"paths": {"@/*": ["a/*", "${configDir}/b/*.ts"]}}}`
	for own, want := range map[string][]string{
		``:                   {"shared/a/x", "app/b/x.ts"},
		`"baseUrl": "./src"`: {"app/src/a/x", "app/b/x.ts"},
		`"paths": {}`:        nil,
	} {
		config, err := LoadTSConfig(files{
			"shared/base.json":  base,
			"app/tsconfig.json": `{"extends": "../shared/base.json", "compilerOptions": {` + own + "}}",
		}, "app/tsconfig.json")
		if err != nil {
			t.Fatal(err)
		}
		if got := config.MapPath("@/x"); !slices.Equal(got, want) {
			t.Errorf("with {%s}: got %q, want %q", own, got, want)
		}
	}
}

func TestErrorsHaveAPlaceAndARemedy(t *testing.T) {
	expect := func(text string, err error, want string) {
		if d, ok := err.(diag.Diagnostic); !ok || d.Hint == "" || !strings.HasPrefix(d.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
	for text, want := range map[string]string{
		"{\r\n  \"a\": 1\r\n  \"b\": 2\r\n}":           "t.json:3:3: error: invalid JSON",
		"\uFEFF{\"é\": x}":                             "t.json:1:7: error: invalid JSON",
		"{\n\"a\": 1":                                  "t.json:2:7: error: invalid JSON",
		"[]":                                           "t.json:1:1: error: this file must hold a JSON object",
		`{"extends": 1}`:                               `t.json:1:13: error: "extends" must name`,
		`{"extends": ["./x.json"]}`:                    "t.json:1:14: error: cannot find",
		`{"extends": "./loop.json"}`:                   `loop.json:1:13: error: "extends" goes in a circle: t.json -> loop.json -> t.json`,
		`{"compilerOptions": {"strict": "yes"}}`:       `t.json:1:32: error: "strict" has the wrong type`,
		`{"compilerOptions": {"jsx": "vue"}}`:          `t.json:1:29: error: "vue" is not a JSX mode`,
		`{"compilerOptions": {"paths": {"a": "./b"}}}`: `t.json:1:37: error: "a" in "paths"`,
	} {
		_, err := LoadTSConfig(files{"t.json": text, "loop.json": `{"extends": "./t.json"}`}, "t.json")
		expect(text, err, want)
	}
	for text, want := range map[string]string{
		"":                      "package.json:1:1: error: invalid JSON",
		"\uFEFF{\r\n// no\r\n}": "package.json:2:1: error: invalid JSON",
		"null":                  "package.json:1:1: error: this file must hold a JSON object",
	} {
		_, err := ParsePackage("package.json", []byte(text))
		expect(text, err, want)
	}
}

func TestSideEffects(t *testing.T) {
	for _, test := range []struct {
		value, file string
		pure        bool
	}{
		{`false`, "a.js", true},
		{`true`, "a.js", false},
		{`"false"`, "a.js", false},
		{`[]`, "a.js", true},
		{`["a.js"]`, "deep/a.js", false},
		{`["a.js"]`, "deep/aa.js", true},
		{`["./lib/*.js"]`, "lib/a.js", false},
		{`["./lib/*.js"]`, "lib/deep/a.js", true},
		{`["lib/**/style/*"]`, "lib/style/a.js", false},
		{`["./{es,lib}/?.js"]`, "es/a.js", false},
		{`["./(a)+{.js"]`, "(a)+{.js", false},
	} {
		p, err := ParsePackage("package.json", []byte(`{"sideEffects": `+test.value+"}"))
		if err != nil {
			t.Fatal(err)
		}
		if p.NoSideEffects(test.file) != test.pure {
			t.Errorf("with %s, NoSideEffects(%q) is not %v", test.value, test.file, test.pure)
		}
	}
}

// FuzzValue checks that reading a file lazily gives what encoding/json does.
func FuzzValue(f *testing.F) {
	f.Add(`{}`)
	f.Add(" {\"a\\\"\" : [ 1 , -2e3,{\"}\": \"]\\\\\"}, [] ],\n\"b\":null,\"b\":true,\"\":false}\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		root, err := parseJSON("a.json", []byte(text))
		if err != nil {
			return
		}
		decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(text, byteOrderMark)))
		decoder.UseNumber()
		var want any
		if err := decoder.Decode(&want); err != nil || !reflect.DeepEqual(decode(root), want) {
			t.Errorf("got %v, want %v (%v)", decode(root), want, err)
		}
	})
}

func decode(v Value) any {
	switch v.Kind() {
	case Object:
		members := map[string]any{}
		for key, value := range v.Members() {
			members[key] = decode(value)
		}
		return members
	case Array:
		items := []any{}
		for item := range v.Items() {
			items = append(items, decode(item))
		}
		return items
	case String:
		return v.Text()
	case Number:
		return json.Number(v.file.json[v.start:v.end])
	case Null:
		return nil
	}
	return v.Kind() == True
}

func TestInstalledPackageOfAFile(t *testing.T) {
	for file, want := range map[string][2]string{
		"src/main.js":                             {"", ""},
		"my_node_modules/a/index.js":              {"", ""},
		"node_modules/a/index.js":                 {"node_modules/a", "a"},
		"../node_modules/@scope/a/lib/x.js":       {"../node_modules/@scope/a", "@scope/a"},
		"node_modules/a/node_modules/b/lib/x.mjs": {"node_modules/a/node_modules/b", "b"},
	} {
		if folder := InstalledAt(file); folder != want[0] || InstalledName(folder) != want[1] {
			t.Errorf("%s is in %q, named %q, and not in %q", file, folder, InstalledName(folder), want)
		}
	}
}
