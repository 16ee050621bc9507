// Package runtime_test bundles small projects, and runs the output in Node and in Chromium.
package runtime_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"golang.org/x/tools/txtar"

	"rules_jsld/toolchain/bundle"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/output"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func expectMatch(t *testing.T, what, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("%s does not match %s:\n%s", what, pattern, got)
	}
}

// folder is a temporary folder, of sources or of output.
type folder struct {
	t   *testing.T
	dir string
}

// project writes the files of txtar archives. Later ones replace files of earlier ones.
func project(t *testing.T, archives ...string) folder {
	f := folder{t, t.TempDir()}
	for _, archive := range archives {
		for _, file := range txtar.Parse([]byte(archive)).Files {
			f.write(file.Name, string(file.Data))
		}
	}
	return f
}

func fixture(t *testing.T, name string) string {
	return folder{t, "testdata"}.read(name + ".txtar")
}

// app is the project of testdata/app.txtar, with more files.
func app(t *testing.T, more ...string) folder {
	return project(t, append([]string{fixture(t, "app")}, more...)...)
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, text string) {
	check(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	check(f.t, os.WriteFile(f.path(name), []byte(text), 0o666))
}

func (f folder) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(f.path(name))
	check(f.t, err)
	return string(data)
}

// built is a bundle, in a folder of its own.
type built struct {
	folder
	files map[string]string
}

// try bundles, given the entries and flags of a command line. Spaces part each argument further,
// unless it starts with one.
func (f folder) try(line ...string) (built, diag.List) {
	f.t.Helper()
	var args []string
	for _, arg := range line {
		if whole, ok := strings.CutPrefix(arg, " "); ok {
			args = append(args, whole)
		} else {
			args = append(args, strings.Fields(arg)...)
		}
	}
	var opts options.Bundle
	flags := pflag.NewFlagSet("test", pflag.ContinueOnError)
	options.Register(flags, &opts)
	check(f.t, flags.Parse(args))
	var entries []options.Entry
	for _, arg := range flags.Args() {
		entries = append(entries, options.ParseEntry(arg))
	}
	builder, err := bundle.New(f.dir, opts, entries)
	if err != nil {
		return built{}, diag.List{diag.From(err, diag.Location{})}
	}
	result, problems := builder.Build(f.t.Context())
	if result == nil {
		return built{}, problems
	}
	b := built{folder{f.t, f.t.TempDir()}, map[string]string{}}
	check(f.t, output.Write(b.dir, result.Files))
	for _, file := range result.Files {
		b.files[file.Path] = b.read(file.Path)
	}
	if opts.Format == "esm" {
		b.write("package.json", `{"type": "module"}`)
	}
	return b, problems
}

// in returns the folder for use in a subtest.
func (f folder) in(t *testing.T) folder { return folder{t, f.dir} }

// bundle is try for a build that must have nothing to report.
func (f folder) bundle(line ...string) built {
	f.t.Helper()
	b, problems := f.try(line...)
	if len(problems) > 0 {
		f.t.Fatalf("bundling %q: %v", line, problems)
	}
	return b
}

var hashInName = regexp.MustCompile(`-[a-z2-7]{8}\b`)

// unhashed spells the hash in each file name as #.
func unhashed(text string) string { return hashInName.ReplaceAllString(text, "-#") }

// names lists the files, without their hashes.
func (b built) names() string {
	names := strings.Fields(unhashed(strings.Join(slices.Collect(maps.Keys(b.files)), " ")))
	slices.Sort(names)
	return strings.Join(names, " ")
}

// find returns the path of the one file with a name, in which # stands for the hash.
func (b built) find(name string) string {
	b.t.Helper()
	paths := slices.DeleteFunc(slices.Collect(maps.Keys(b.files)), func(path string) bool { return unhashed(path) != name })
	if len(paths) != 1 {
		b.t.Fatalf("there is not one %s among %s", name, b.names())
	}
	return paths[0]
}

func (b built) text(name string) string {
	b.t.Helper()
	return b.files[b.find(name)]
}

// node runs Node in the folder, and returns what it prints.
func (f folder) node(args ...string) string {
	f.t.Helper()
	command := exec.CommandContext(f.t.Context(), "node", args...)
	command.Dir = f.dir
	printed, err := command.CombinedOutput()
	if err != nil {
		f.t.Fatalf("node %q: %v\n%s", args, err, printed)
	}
	return strings.TrimSpace(string(printed))
}

// evaluate prints the value of an expression, which may await and require, in Node.
func (f folder) evaluate(expression string) string {
	f.t.Helper()
	f.write("evaluate.cjs", "(async () => console.log("+expression+"))()")
	return f.node("evaluate.cjs")
}

// each runs a test for each set of flags.
func each(t *testing.T, sets []string, test func(t *testing.T, flags string)) {
	for _, flags := range sets {
		// A temporary folder is named after its test.
		t.Run(strings.NewReplacer("--", "", "/", "", "[", "", "]", "").Replace(flags), func(t *testing.T) { test(t, flags) })
	}
}
