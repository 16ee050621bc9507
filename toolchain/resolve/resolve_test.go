package resolve

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/pflag"
	"golang.org/x/tools/txtar"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

// TestCases runs each archive in testdata on the disk and on a Tree. Its comment has these lines:
//
//	options FLAG...                    starts a group of questions
//	oracle                             Node must agree with this group
//	IMPORTER KIND SPECIFIER => ANSWER  "missing" and "broken" are followed by a piece of the message
func TestCases(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("no cases", err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			check(t, err)
			files := fixture{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
			}
			root := files.write(t)
			for _, group := range strings.Split("\n"+string(archive.Comment), "\noptions")[1:] {
				t.Run("", func(t *testing.T) { runGroup(t, files, root, group) })
			}
		})
	}
}

func runGroup(t *testing.T, files fixture, root, group string) {
	flagLine, lines, _ := strings.Cut(group, "\n")
	var bundle options.Bundle
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	options.Register(flags, &bundle)
	check(t, flags.Parse(strings.Fields(flagLine)))
	config := Config{Resolve: bundle.Resolve, Platform: bundle.Platform}
	onDisk, inTree := New(Disk(root), config), New(files.tree(), config)

	lines, oracle := strings.CutPrefix(lines, "oracle\n")
	var questions []question
	for line := range strings.FieldsFuncSeq(lines, func(c rune) bool { return c == '\n' }) {
		asked, want, _ := strings.Cut(line, " => ")
		var q question
		_, err := fmt.Sscan(asked, &q.Importer, &q.Kind, &q.Specifier)
		check(t, err)
		questions = append(questions, q)

		got := answer(onDisk, q)
		if other := answer(inTree, q); other != got {
			t.Errorf("%s:\non disk: %s\nin a tree: %s", asked, got, other)
		}
		class, piece, _ := strings.Cut(want, " ")
		isError := class == "missing" || class == "broken"
		if got != want && !(isError && strings.HasPrefix(got, class) && strings.Contains(got, piece)) {
			t.Errorf("%s:\n got %s\nwant %s", asked, got, want)
		}
	}
	if oracle {
		agreeWithNode(t, root, config, questions)
	}
}

// answer puts the outcome of a question in the form that the archives use.
func answer(r *Resolver, q question) string {
	switch q.Kind {
	case "entry":
		return show(r.Entry(q.Specifier))
	case "settings":
		settings, err := r.Settings(q.Importer)
		text, _ := json.Marshal(settings)
		return show(Result{Path: string(text)}, err)
	case "glob":
		matches, err := r.Glob(q.Importer, q.Specifier)
		var words []string
		for _, match := range matches {
			words = append(words, match.Specifier+"="+match.Path)
		}
		if words == nil {
			words = []string{"nothing"}
		}
		return show(Result{Path: strings.Join(words, " ")}, err)
	}
	return show(r.Resolve(q.Importer, q.Specifier, kinds[q.Kind]))
}

func show(result Result, err error) string {
	if err != nil {
		switch d, ok := err.(diag.Diagnostic); {
		case !ok || d.Hint == "":
			return "not a diagnostic with a hint: " + err.Error()
		case IsNotFound(err):
			return "missing " + err.Error()
		}
		return "broken " + err.Error()
	}
	text := [...]string{"", "external ", "builtin ", "empty "}[result.Kind] + result.Path
	if result.NoSideEffects && result.Kind == File {
		text += " pure"
	}
	if result.Suffix != "" {
		text += " suffix " + result.Suffix
	}
	return text
}

func expect(t *testing.T, r *Resolver, importer, specifier, want string) {
	t.Helper()
	if got := show(r.Resolve(importer, specifier, object.Static)); !strings.HasPrefix(got, want) {
		t.Errorf("%s imports %s:\n got %s\nwant %s", importer, specifier, got, want)
	}
}

func TestRootInsideProject(t *testing.T) {
	root := fixture{
		"node_modules/p/index.js": "", "apps/shared.js": "", "apps/web/a.js": "",
		"node_modules/web -> apps/web": "", "shortcut -> apps/web": "",
	}.write(t)
	for _, way := range []string{"apps/web", "shortcut"} {
		r := New(Disk(filepath.Join(root, way)), Config{})
		expect(t, r, "a.js", "p", "../../node_modules/p/index.js")
		expect(t, r, "a.js", "../shared", "../shared.js")
		// However a file is reached, it has one path.
		expect(t, r, "../shared.js", "./web/a", "a.js")
		expect(t, r, "a.js", "../../apps/web/a", "a.js")
		expect(t, r, "../../node_modules/p/index.js", "web/a", "a.js")
		expect(t, r, "a.js", strings.Repeat("../", 99)+"x", "missing")
	}
}

func TestNoAbsolutePathInMessages(t *testing.T) {
	root := fixture{"a.js": ""}.write(t)
	aliased := New(Disk(root), Config{Resolve: options.Resolve{Alias: map[string]string{"x": root}}})
	for _, got := range []string{
		show(aliased.Entry(filepath.ToSlash(root) + "/a.js")),
		show(aliased.Resolve("a.js", "x", object.Static)),
		show(New(Disk(filepath.Join(root, "a.js")), Config{}).Entry("b.js")),
	} {
		if !strings.HasPrefix(got, "missing") || strings.Contains(got, root) {
			t.Errorf("got %s", got)
		}
	}
}

func TestHooks(t *testing.T) {
	tree := fixture{
		"app/old.ts": "", "app/new.ts": "", "configs/new.json": `{"compilerOptions": {"paths": {"@/*": ["../app/*"]}}}`,
		"../npm/p@1/index.js": "", "../npm/p@2/package.json": `{"exports": "./two.js"}`, "../npm/p@2/two.js": "",
		"node_modules/p/index.js": "", "node_modules/q/index.js": "",
	}.tree()
	deps := map[string]string{"app/old.ts p": "../npm/p@1", "app/new.ts p": "../npm/p@2"}
	r := New(tree, Config{
		Package: func(importer, name string) (string, bool) {
			dir, ok := deps[importer+" "+name]
			return dir, ok
		},
		MissingPackage: func(importer, name string) string { return "Add " + name + " for " + importer },
		TSConfig:       func(file string) string { return map[string]string{"app/new.ts": "configs/new.json"}[file] },
	})
	expect(t, r, "app/old.ts", "p", "../npm/p@1/index.js")
	expect(t, r, "app/new.ts", "p", "../npm/p@2/two.js")
	expect(t, r, "app/new.ts", "q", "node_modules/q/index.js")
	expect(t, r, "app/new.ts", "@/old", "app/old.ts")
	expect(t, r, "app/old.ts", "@/new", "missing error: cannot find the package \"@/new\"\n  Add @/new for app/old.ts")
}

// counting records how often each path is read.
type counting struct {
	FS
	mutex sync.Mutex
	reads map[string]int
}

func (c *counting) count(path string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.reads[path]++
}

func (c *counting) ReadDir(dir string) ([]DirEntry, error) {
	c.count(dir)
	return c.FS.ReadDir(dir)
}

func (c *counting) ReadFile(path string) ([]byte, error) {
	c.count(path)
	return c.FS.ReadFile(path)
}

func TestConcurrentUseReadsEachPathOnce(t *testing.T) {
	files, imports := application(500)
	fs := &counting{FS: files.tree(), reads: map[string]int{}}
	r := New(fs, Config{})
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for _, i := range imports {
				expect(t, r, i.importer, i.specifier, i.want)
			}
		})
	}
	group.Wait()
	for path, count := range fs.reads {
		if count != 1 {
			t.Errorf("%s was read %d times", path, count)
		}
	}
}
