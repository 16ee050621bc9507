package output

import (
	"maps"
	"os"
	"testing"

	"rules_jsld/toolchain/link"
	"rules_jsld/tools/workspace"
)

func bundleOf(files map[string]string) *link.Result {
	var result link.Result
	for path, text := range files {
		result.Files = append(result.Files, link.NewFile(path, []byte(text)))
	}
	return &result
}

func permitAll([]*link.File) error { return nil }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectFolder(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if got, err := workspace.Read(dir); err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, %v, want %q", got, err, want)
	}
}

func TestFailedReplaceChangesNothing(t *testing.T) {
	for name, obstacle := range map[string]string{"a file in a folder's place": "z", "a folder in a file's place": "z/page.html/mine"} {
		t.Run(name, func(t *testing.T) {
			folder, old := workspace.Workspace{Dir: t.TempDir()}, map[string]string{"a.js": "old", obstacle: "mine"}
			check(t, folder.Write(old))
			if Replace(folder.Dir, bundleOf(map[string]string{"a.js": "new", "z/page.html": "new"}).Files, nil) == nil {
				t.Error("it succeeded")
			}
			expectFolder(t, folder.Dir, old)
		})
	}
}

func TestReplaceWritesThroughNoLink(t *testing.T) {
	folder := workspace.Workspace{Dir: t.TempDir()}
	check(t, folder.Write(map[string]string{"mine": "mine"}))
	check(t, os.Symlink("mine", folder.Path("soft.js")))
	check(t, os.Link(folder.Path("mine"), folder.Path("hard.js")))
	check(t, Replace(folder.Dir, bundleOf(map[string]string{"soft.js": "new", "hard.js": "new"}).Files, nil))
	expectFolder(t, folder.Dir, map[string]string{"mine": "mine", "soft.js": "new", "hard.js": "new"})
}

func TestMirrorDeletesOnlyWhatItWrote(t *testing.T) {
	folder := workspace.Workspace{Dir: t.TempDir()}
	check(t, folder.Write(map[string]string{"elsewhere/mine": "mine", "earlier.js": "mine"}))
	check(t, os.Symlink("elsewhere", folder.Path("linked")))
	mirror := NewMirror(folder.Dir)
	_, err := mirror.Update(bundleOf(map[string]string{"a.js": "a", "edited.js": "b", "shared/c.js": "c", "own/deep/d.js": "d", "linked/e.js": "e"}), permitAll)
	check(t, err)
	check(t, folder.Write(map[string]string{"edited.js": "mine", "shared/mine": "mine"}))
	_, err = mirror.Update(bundleOf(map[string]string{"a.js": "a"}), permitAll)
	check(t, err)
	if _, err := os.Stat(folder.Path("own")); err == nil {
		t.Error("an emptied folder is left")
	}
	check(t, os.Remove(folder.Path("linked"))) // It must still be there.
	expectFolder(t, folder.Dir, map[string]string{"a.js": "a", "earlier.js": "mine", "edited.js": "mine", "shared/mine": "mine", "elsewhere/mine": "mine"})
}

func TestMirrorMendsWhatOthersDamaged(t *testing.T) {
	folder, files := workspace.Workspace{Dir: t.TempDir()}, map[string]string{"cut.js": "whole", "gone.js": "whole", "fine.js": "whole"}
	mirror := NewMirror(folder.Dir)
	_, err := mirror.Update(bundleOf(files), permitAll)
	check(t, err)
	check(t, os.Truncate(folder.Path("cut.js"), 2))
	check(t, os.Remove(folder.Path("gone.js")))
	if written, err := mirror.Update(bundleOf(files), permitAll); err != nil || len(written) != 2 {
		t.Errorf("wrote %d files, %v", len(written), err)
	}
	expectFolder(t, folder.Dir, files)
}
