package link_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"rules_jsld/runtime"
	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/resolve"
	"rules_jsld/tools/syntheticapp"
)

// project is a host whose files are in memory, and compiled once for each text.
type project struct {
	*resolve.Resolver
	opts     options.Bundle
	compiler *compile.Compiler
	files    map[string]string
	objects  sync.Map
}

func newApp(t testing.TB, modules int, change func(*options.Bundle)) *project {
	files, err := syntheticapp.Generate(modules, 1)
	if err != nil {
		t.Fatal(err)
	}
	return newProject(t, files, change)
}

func newProject(t testing.TB, files map[string]string, change func(*options.Bundle)) *project {
	p := &project{opts: options.Default(), files: files}
	p.opts.Minify, p.opts.Sourcemap, p.opts.External = true, "linked", []string{"react", "react-dom"}
	p.opts.Warnings = map[string]string{"all": "off"}
	change(&p.opts)
	var err error
	if p.compiler, err = compile.New(p.opts.CompileProfile()); err != nil {
		t.Fatal(err)
	}
	tree := resolve.NewTree(slices.Collect(maps.Keys(files)), func(path string) ([]byte, error) { return []byte(files[path]), nil })
	p.Resolver = resolve.New(tree, resolve.Config{Resolve: p.opts.Resolve})
	return p
}

func (p *project) Load(path string) (*object.Object, error) {
	if o, ok := p.objects.Load(path); ok {
		return o.(*object.Object), nil
	}
	settings, err := p.Settings(path)
	o := p.compiler.Compile(compile.Input{Path: path, Contents: []byte(p.files[path]), Settings: settings})
	p.objects.Store(path, o)
	return o, err
}

func (p *project) find(t testing.TB, matches func(path, text string) bool) string {
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		if matches(path, p.files[path]) {
			return path
		}
	}
	t.Fatal("the app has no such file")
	return ""
}

func (p *project) linker(t testing.TB) *link.Linker {
	helpers, err := runtime.Generate(p.opts.Profile, p.opts.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	entry := p.find(t, func(_, text string) bool { return strings.Contains(text, "import(") })
	return link.New(p.opts, []options.Entry{{Path: entry}}, link.Ready(helpers))
}

func (p *project) link(t testing.TB, l *link.Linker) *link.Result {
	result, problems := l.Link(t.Context(), p)
	if result == nil {
		t.Fatal(problems)
	}
	return result
}

// edits returns two ways to change one module: within its shape, and beyond it.
func (p *project) edits(t testing.TB) map[string]func(n int) {
	leaf := p.find(t, func(_, text string) bool { return strings.Contains(text, syntheticapp.Marker) })
	original := p.files[leaf]
	set := func(text string) {
		p.files[leaf] = text
		p.objects.Delete(leaf)
	}
	return map[string]func(int){
		"string":    func(n int) { set("\n" + strings.ReplaceAll(original, syntheticapp.Marker, fmt.Sprint("édité ", n))) },
		"statement": func(n int) { set(original + fmt.Sprintf("\nexport const added%d = [];", n)) },
	}
}

func contents(result *link.Result) map[string]string {
	files := map[string]string{}
	for _, f := range result.Files {
		var text bytes.Buffer
		_, _ = f.WriteTo(&text)
		files[f.Path] = text.String()
	}
	return files
}

// The app is large enough for its chunks to be spliced in several fragments.
func TestRelinkEqualsAFreshLink(t *testing.T) {
	for name, change := range map[string]func(*options.Bundle){
		"split":      func(*options.Bundle) {},
		"one file":   func(o *options.Bundle) { o.InlineDynamicImports, o.Metafile = true, true },
		"unminified": func(o *options.Bundle) { o.Minify, o.Format = false, "iife" },
	} {
		p := newApp(t, 600, change)
		warm := p.linker(t)
		before := contents(p.link(t, warm))
		edits := p.edits(t)
		for n, kind := range []string{"string", "string", "statement", "string"} {
			edits[kind](n)
			after := contents(p.link(t, warm))
			fresh := contents(p.link(t, p.linker(t)))
			if maps.Equal(after, before) || len(after) != len(fresh) {
				t.Errorf("%s: edit %d changed nothing, or left %d files in place of %d", name, n, len(after), len(fresh))
			}
			for path := range fresh {
				if after[path] != fresh[path] {
					t.Errorf("%s: after edit %d, of a %s, %s differs from a fresh link's", name, n, kind, path)
				}
			}
			before = after
		}
	}
}

// A host may give equal files one object.
func TestRelinkWhenFilesShareAnObject(t *testing.T) {
	p := newProject(t, map[string]string{
		"main.js": `import "./a.js"; import "./b.js"; import "./c.js"; import("react")`,
		"a.js":    "log(1)", "c.js": "log(2)", "b.js": "",
	}, func(*options.Bundle) {})
	warm := p.linker(t)
	for _, twin := range []string{"a.js", "c.js"} {
		o, _ := p.Load(twin)
		p.objects.Store("b.js", o)
		if got, want := contents(p.link(t, warm)), contents(p.link(t, p.linker(t))); !maps.Equal(got, want) {
			t.Errorf("with b.js as %s, got %q, want %q", twin, got["main.js"], want["main.js"])
		}
	}
}

func BenchmarkRelink(b *testing.B) {
	p := newApp(b, 10000, func(o *options.Bundle) { o.Format = "iife" })
	l, edits := p.linker(b), p.edits(b)
	for _, kind := range []string{"string", "statement"} {
		b.Run(kind, func(b *testing.B) {
			edits[kind](0)
			p.link(b, l)
			b.ReportAllocs()
			for n := 0; b.Loop(); n++ {
				edits[kind](n + 1)
				p.link(b, l)
			}
		})
	}
}
