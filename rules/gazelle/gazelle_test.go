package gazelle

import (
	"bytes"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazel-contrib/bazel-gazelle/v2/cmd/gazelle/update"
	"github.com/bazelbuild/bazel-gazelle/language"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	"github.com/bazelbuild/bazel-gazelle/language/proto"
	"golang.org/x/tools/txtar"
)

// TestRepositories runs Gazelle, with Go's extension too, on each repository in testdata. What comes
// after the file named "want" is every BUILD file that must result, and that file is the log.
func TestRepositories(t *testing.T) {
	runfiles := t.TempDir()
	jsldRunfile = "jsld"
	t.Setenv("RUNFILES_DIR", runfiles)
	if output, err := exec.Command("go", "build", "-C", "../..", "-o", filepath.Join(runfiles, jsldRunfile), "./toolchain/cmd/jsld").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	cases, err := filepath.Glob("testdata/*.txtar")
	check(t, err)
	for _, name := range cases {
		t.Run(filepath.Base(name), func(t *testing.T) {
			text, err := os.ReadFile(name)
			check(t, err)
			before, want, _ := bytes.Cut(text, []byte("-- want --\n"))
			files, err := txtar.FS(txtar.Parse(before))
			check(t, err)
			root := t.TempDir()
			check(t, os.CopyFS(root, files))
			for _, run := range []string{"first", "second"} {
				if got := runGazelle(t, root); !bytes.Equal(got, want) {
					t.Fatalf("the %s run gave:\n%s", run, got)
				}
			}
		})
	}
}

func runGazelle(t *testing.T, root string) []byte {
	var messages bytes.Buffer
	log.SetFlags(0)
	log.SetOutput(&messages)
	check(t, update.Run(t.Context(), []language.Language{proto.NewLanguage(), golang.NewLanguage(), NewLanguage()}, root, []string{"-repo_root=" + root}))
	result := txtar.Archive{Comment: messages.Bytes()}
	check(t, fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, "BUILD.bazel") {
			var text []byte
			text, err = os.ReadFile(filepath.Join(root, name))
			result.Files = append(result.Files, txtar.File{Name: name, Data: text})
		}
		return err
	}))
	return txtar.Format(&result)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
