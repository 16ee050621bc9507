package development

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rules_jsld/tools/workspace"
)

var jsld string

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "jsld-development-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	if jsld = os.Getenv("JSLD_BINARY"); jsld == "" {
		jsld = filepath.Join(scratch, "jsld")
		if output, err := exec.Command("go", "build", "-o", jsld, "rules_jsld/toolchain/cmd/jsld").CombinedOutput(); err != nil {
			log.Panicf("%v\n%s", err, output)
		}
	}
	m.Run()
}

// project is a folder of files, with the packages of this checkout.
type project struct {
	workspace.Workspace
	t testing.TB
}

func newProject(t testing.TB, files map[string]string) project {
	p := project{workspace.Workspace{Dir: t.TempDir()}, t}
	check(t, p.Write(files))
	return p
}

func (p project) withPackages() project {
	packages, err := filepath.Abs("../../node_modules")
	check(p.t, err)
	check(p.t, os.Symlink(packages, p.Path("node_modules")))
	return p
}

func (p project) command(args ...string) *exec.Cmd {
	command := exec.Command(jsld, args...)
	command.Dir = p.Dir
	return command
}

// run returns what a command that must succeed prints.
func (p project) run(args ...string) string {
	p.t.Helper()
	output, err := p.command(args...).CombinedOutput()
	if err != nil {
		p.t.Fatalf("jsld %v: %v\n%s", args, err, output)
	}
	return string(output)
}

func (p project) serve(args ...string) string {
	p.t.Helper()
	return Start(p.t, p.command(append([]string{"serve", "--port=0"}, args...)...))
}

func (p project) write(name, text string) { check(p.t, p.Write(map[string]string{name: text})) }

// edit replaces text that a file must hold.
func (p project) edit(name, old, replacement string) {
	p.t.Helper()
	text, err := os.ReadFile(p.Path(name))
	check(p.t, err)
	expectIn(p.t, string(text), old)
	p.write(name, strings.Replace(string(text), old, replacement, 1))
}

func expectIn(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
