package compile

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

func compileText(t testing.TB, path, text string, change func(*options.Profile)) *object.Object {
	t.Helper()
	profile := options.Default().Profile
	profile.Sourcemap = "linked"
	if change != nil {
		change(&profile)
	}
	c, err := New(profile)
	if err != nil {
		t.Fatal(err)
	}
	return c.Compile(Input{Path: path, Contents: []byte(text)})
}

func minified(p *options.Profile) { p.Minify = true }

func TestSummary(t *testing.T) {
	dump := compileText(t, "a.js", `
		import { make, Base } from "./lib.js";
		export const made = make(1);
		export class Thing extends Base {}
		Thing.tag = "thing";
		console.log(made);
	`, nil).Dump("a.js")
	type part struct {
		code    string
		effects bool
		pureIf  string
	}
	var got []part
	for _, p := range dump.Parts {
		got = append(got, part{p.Code, p.SideEffects, strings.Join(p.PureIf, "; ")})
	}
	want := []part{
		{"‹const› ‹made› = ‹make›(1)", false, "make is callableOnPrimitives"},
		{"class ‹Thing› extends ‹Base› {\n}", false, "Base is extensible"},
		{`‹Thing›.tag = "thing"`, false, "Base is plain; part 1 is unused"},
		{"console.log(‹made›)", true, ""},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("parts are\n%+v\nand should be\n%+v", got, want)
	}
	if want := map[string]string{"made": "made", "Thing": "Thing"}; !reflect.DeepEqual(dump.Exports, want) {
		t.Errorf("exports are %v", dump.Exports)
	}
}

func TestEditOfAStringKeepsTheShape(t *testing.T) {
	before := compileText(t, "a.js", `export const f = () => g("one two"); function g(x) { return x }`, minified)
	after := compileText(t, "a.js", "\n"+`export const f = () => g("three four"); function g(x) { return x }`, minified)
	renamed := compileText(t, "a.js", `export const h = () => g("one two"); function g(x) { return x }`, minified)
	if !before.SameShape(after) || before.Checksum() == after.Checksum() || before.SameShape(renamed) {
		t.Error("only the renamed export should change the shape")
	}
}

func TestJoinedDeclarationsKeepTheirPlaces(t *testing.T) {
	o := compileText(t, "a.js", "const a = f();\nconst b = f();\n\nconst c = f();\n", minified)
	var lines []int
	for _, layout := range o.Layouts {
		lines = append(lines, o.Locate("a.js", object.Span{Start: layout.Start}).Line)
	}
	if !reflect.DeepEqual(lines, []int{1, 2, 4}) {
		t.Errorf("the parts start on lines %v", lines)
	}
}

func TestMappedNamesEndAtAnySpace(t *testing.T) {
	o := compileText(t, "a.js", "f((größe\u00a0, 𠮷\u2028) => class { #own\u3000= 1 })", minified)
	if want := `,"größe","𠮷","#own"`; string(o.Names) != want {
		t.Errorf("the names are %q, not %q", o.Names, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for path, clean := range map[string]string{
		"a.ts":   "// A note.\nexport const text: string = `a\nb`;\n/*! A\n licence. */\nexport default () => text;\n",
		"a.json": "{\n  \"name\": \"é\"\n}\n",
		"a.css":  "/* A note. */\na {\n  color: red;\n}\n",
	} {
		want := compileText(t, path, clean, minified)
		for name, text := range map[string]string{
			"a BOM": "\uFEFF" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "no last newline": strings.TrimSuffix(clean, "\n"),
		} {
			got := compileText(t, path, text, minified)
			if got.Failed() || !bytes.Equal(got.Code, want.Code) || !bytes.Equal(got.Mappings, want.Mappings) || !got.SameShape(want) {
				t.Errorf("%s with %s compiles to %s, not %s\n%s", path, name, got.Code, want.Code, got.Diagnostics(path))
			}
		}
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	const many = 200000
	for _, c := range []struct{ path, start, repeated string }{
		{"a.js", "x=", "["}, {"a.js", "x=", "!"}, {"a.js", "x=", "a+"}, {"a.js", "x=", "a=>"}, {"a.js", "x=", "a?b:"},
		{"a.js", "if(a){}", "else if(a){b()}"}, {"a.js", "x=", "`${"}, {"a.jsx", "x=", "<a>"}, {"a.json", "", `{"a":`}, {"a.css", "", "a{"},
	} {
		got := compileText(t, c.path, c.start+strings.Repeat(c.repeated, many), minified).Diagnostics(c.path).String()
		if !strings.Contains(got, "nested too deeply") {
			t.Errorf("%s with many %q gives: %.200s", c.path, c.repeated, got)
		}
	}
}

func TestLongFlatCodeIsNotNested(t *testing.T) {
	const many = 40000
	for _, text := range []string{
		strings.Repeat("a = b + 1\n", many), strings.Repeat("function f() { if (a) b(); else c() }", many),
		"x=[" + strings.Repeat("[1,2],", many) + "]", `x="` + strings.Repeat("(+[/", many) + `"`, strings.Repeat("// ((( it's\n", many),
		"x=`" + strings.Repeat("(\n[{", many) + "`", strings.Repeat("x=/[(]/;", many), "x=<a>" + strings.Repeat(`<b c="d" />`, many) + "</a>",
	} {
		if at := tooDeep(text); at >= 0 {
			t.Errorf("%.30q is refused at %d", text, at)
		}
	}
}

func TestBadProfiles(t *testing.T) {
	for want, profile := range map[string]options.Profile{
		"unknown target":    {Target: []string{"netscape4"}},
		"older than ES2015": {Target: []string{"es5"}},
		"neither JSON nor":  {Define: map[string]string{"A": "two words"}},
		"cannot define":     {Define: map[string]string{"a-b": "1"}},
	} {
		if _, err := New(profile); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, which should say %q", profile, err, want)
		}
	}
}

// Whatever a file holds, its object is valid, and any failure is the file's.
func FuzzCompile(f *testing.F) {
	f.Add("a.tsx", `import a, * as b from "c"; export enum E { A } export default class extends a { static x = <b.c {...E} /> }`)
	f.Add("a.cjs", `with (a) { var b = require("c").d } exports.e = function f(g) { return arguments[0] = eval(g) }`)
	f.Add("a.module.css", `@import "b.css" layer(c) print; .d { composes: e from "./f.css"; background: url(g.png) }`)
	f.Add("a.html", `<head><script type="module" src="a.js"></script></head><img srcset="a.png 1x, b.png 2x">`)
	f.Add("a.js", "x\n//# sourceMappingURL=data:application/json,{\"version\":3,\"sources\":[\"a\"],\"mappings\":\"AAAA\"}")
	f.Add("a.json", `{"a": [1], "__proto__": null}`)
	var compilers []*Compiler
	for _, minify := range []bool{false, true} {
		profile := options.Default().Profile
		profile.Sourcemap, profile.Minify = "linked", minify
		c, _ := New(profile)
		compilers = append(compilers, c)
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		for _, c := range compilers {
			o, err := object.Load(c.Compile(Input{Path: path, Contents: []byte(text)}).Bytes())
			if err != nil {
				t.Fatal(err)
			}
			if said := o.Diagnostics(path).String(); strings.Contains(said, "internal error") {
				t.Fatal(said)
			}
		}
	})
}
