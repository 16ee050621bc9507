package resolve

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// A compiler reads a sibling, such as a source map, while its source is lent to it.
func TestLentContentsOutlastOtherReads(t *testing.T) {
	root := t.TempDir()
	files := Disk(root)
	for _, size := range []int{0, 1, len(buffer{}) - 1, len(buffer{}), len(buffer{}) + 1} {
		source, sibling := bytes.Repeat([]byte("a"), size), bytes.Repeat([]byte("b"), size)
		if err := errors.Join(os.WriteFile(filepath.Join(root, "a"), source, 0o666), os.WriteFile(filepath.Join(root, "b"), sibling, 0o666)); err != nil {
			t.Fatal(err)
		}
		kept, keptErr := files.ReadFile("b")
		intact := false
		err := files.Lend("a", func(lent []byte) {
			_, err := files.ReadFile("b")
			intact = err == nil && bytes.Equal(lent, source)
			clear(lent)
		})
		if err = errors.Join(err, keptErr); err != nil || !intact || !bytes.Equal(kept, sibling) {
			t.Errorf("%d bytes: lent intact: %t, kept intact: %t, %v", size, intact, bytes.Equal(kept, sibling), err)
		}
	}
	if err := files.Lend("missing", func([]byte) { t.Error("a missing file was lent") }); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
