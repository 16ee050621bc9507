package watch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestBuildReadsTheEditThatStartedIt(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	tree, err := Open(root)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	save := func(text string) {
		if err := os.WriteFile(filepath.Join(root, "a.js"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	wait := func() {
		if edited, err := tree.Wait(t.Context()); !slices.Equal(edited, []string{"a.js"}) {
			t.Fatalf("edited: %q, %v", edited, err)
		}
	}
	expect := func(want string) {
		var got string
		if err := tree.LendSource("a.js", func(contents []byte) { got = string(contents) }); got != want {
			t.Fatalf("read %q, %v, and not %q", got, err, want)
		}
	}
	save("first")
	expect("first")
	save("second")
	wait()
	save("") // The next save has begun.
	expect("second")
	save("third")
	wait()
	expect("third")
}
