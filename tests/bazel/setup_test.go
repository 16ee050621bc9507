// Package bazel_test runs real Bazel on the workspaces in testdata, and on the examples.
//
// Most tests share one workspace and one server, each with its files in a folder of its own.
package bazel_test

import (
	"cmp"
	"flag"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"rules_jsld/tools/workspace"
)

var (
	checkout, jsld, bazel string
	shared                workspace.Workspace
)

var slow = flag.Bool("slow", false, "Also run the tests that are too slow for every change.")

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "jsld-bazel-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	if err := setUp(scratch); err != nil {
		log.Panic(err)
	}
	defer shared.Expunge()
	m.Run()
}

func setUp(scratch string) (err error) {
	if checkout, err = filepath.Abs("../.."); err != nil {
		return err
	}
	find := exec.Command(filepath.Join(checkout, "tools", "bazel-path"))
	find.Stderr = os.Stderr
	found, err := find.Output()
	if err != nil {
		return err
	}
	bazel = strings.TrimSpace(string(found))
	jsld = cmp.Or(os.Getenv("JSLD_BINARY"), filepath.Join(scratch, "jsld"))
	if os.Getenv("JSLD_BINARY") == "" {
		build := exec.Command("go", "build", "-o", jsld, "./toolchain/cmd/jsld")
		build.Dir, build.Stderr = checkout, os.Stderr
		if err := build.Run(); err != nil {
			return err
		}
	}
	shared = workspace.Workspace{Bazel: bazel, Dir: filepath.Join(scratch, "workspace"), OutputBase: filepath.Join(scratch, "output")}
	return shared.Init(checkout, jsld)
}

func skipUnlessSlow(t *testing.T) {
	if !*slow {
		t.Skip("make test-slow runs it")
	}
}

func bazel7(t *testing.T) string {
	if _, err := os.Stat(bazel + "7"); err != nil {
		t.Skipf("there is no %s7 beside %s", filepath.Base(bazel), bazel)
	}
	return bazel + "7"
}

// registryEnv gives Bazel the npm registry that this machine uses.
func registryEnv(t *testing.T) []string {
	return []string{"NPM_CONFIG_REGISTRY=" + inCheckout(t, "npm", "config", "get", "registry")}
}

// goCache is a disk cache for the builds that compile Go, so that they share its standard library.
func goCache(t *testing.T) string {
	folder, err := os.UserCacheDir()
	check(t, err)
	return filepath.Join(folder, "rules_jsld-tests")
}

// fixture is a txtar file, unpacked into the folder of a workspace that has its name.
type fixture struct {
	workspace.Workspace
	t      *testing.T
	folder string
}

// separate returns an empty workspace with a server of its own.
func separate(t *testing.T, program, name string) workspace.Workspace {
	scratch := t.TempDir()
	w := workspace.Workspace{Bazel: program, Dir: filepath.Join(scratch, name), OutputBase: filepath.Join(scratch, "output")}
	check(t, w.Init(checkout, jsld))
	t.Cleanup(w.Expunge)
	return w
}

func unpack(t *testing.T, w workspace.Workspace, name string) fixture {
	t.Helper()
	return unpackAs(t, w, name, name)
}

// unpackAs chooses the folder, and replaces pairs of texts in the files.
func unpackAs(t *testing.T, w workspace.Workspace, name, folder string, replacements ...string) fixture {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	check(t, err)
	f := fixture{w, t, folder}
	for _, file := range archive.Files {
		f.write(file.Name, strings.NewReplacer(replacements...).Replace(string(file.Data)))
	}
	return f
}

// in returns the fixture for use in a subtest.
func (f fixture) in(t *testing.T) fixture {
	f.t = t
	return f
}

func (f fixture) write(name, text string) {
	f.t.Helper()
	check(f.t, f.Write(map[string]string{path.Join(f.folder, name): text}))
}

func (f fixture) read(name string) string {
	f.t.Helper()
	text, err := os.ReadFile(f.Path(path.Join(f.folder, name)))
	check(f.t, err)
	return string(text)
}

func (f fixture) append(name, text string) {
	f.t.Helper()
	f.write(name, f.read(name)+text)
}

// edit replaces text that a file must hold.
func (f fixture) edit(name, old, replacement string) {
	f.t.Helper()
	text := f.read(name)
	expectIn(f.t, text, old)
	f.write(name, strings.Replace(text, old, replacement, 1))
}

func (f fixture) label(target string) string { return "//" + f.folder + ":" + target }

// build builds a target, and returns the actions that ran.
func (f fixture) build(target string, flags ...string) []workspace.Action {
	f.t.Helper()
	actions, err := f.Build(append(flags, f.label(target))...)
	check(f.t, err)
	return actions
}

// refuse builds a target that must fail, with messages that hold all the given texts.
func (f fixture) refuse(target string, texts ...string) {
	f.t.Helper()
	output, err := f.Run("build", f.label(target))
	if err == nil {
		f.t.Fatalf("%s was built, and should have failed:\n%s", target, output)
	}
	expectIn(f.t, output, texts...)
}

// output returns the files of a folder that Bazel built.
func (f fixture) output(name string) map[string]string {
	f.t.Helper()
	files, err := workspace.Read(f.outputPath(name))
	check(f.t, err)
	return files
}

// outputPath follows bazel-bin, which Bazel points at the configuration of the last build's targets.
func (f fixture) outputPath(name string) string {
	return f.Path(path.Join("bazel-bin", f.folder, name))
}

// expectPrints runs a built file in Node.
func (f fixture) expectPrints(name, want string) {
	f.t.Helper()
	expectPrints(f.t, f.outputPath(name), want)
}

func expectPrints(t *testing.T, script, want string) {
	t.Helper()
	got, err := exec.Command("node", script).CombinedOutput()
	if err != nil || strings.TrimSpace(string(got)) != want {
		t.Errorf("%s: %v\ngot:  %s\nwant: %s", script, err, got, want)
	}
}

type counts = map[string]int

func expectRan(t *testing.T, actions []workspace.Action, want counts) {
	t.Helper()
	if got := workspace.Count(actions); !maps.Equal(got, want) {
		t.Errorf("Bazel ran %v, want %v", got, want)
	}
}

func expectIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
