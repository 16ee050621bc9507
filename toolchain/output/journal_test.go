//go:build unix

package output

import (
	"testing"

	"rules_jsld/tools/workspace"
)

func TestJournalClearsOnlyWhatAKilledBuildWrote(t *testing.T) {
	folder := workspace.Workspace{Dir: t.TempDir()}
	check(t, folder.Write(map[string]string{
		"out/" + journalName: journalMagic + ".k.tmp\x00a.js\x00deep/b.js\x00../above\x00",
		"out/a.js.k.tmp":     "half", "out/deep/b.js.k.tmp": "half",
		"out/a.js.mine.tmp": "mine", "out/unlisted.js.k.tmp": "mine", "above.k.tmp": "mine",
	}))
	check(t, Replace(folder.Path("out"), bundleOf(map[string]string{"c.js": "new"}).Files, nil))
	expectFolder(t, folder.Dir, map[string]string{"out/c.js": "new", "out/a.js.mine.tmp": "mine", "out/unlisted.js.k.tmp": "mine", "above.k.tmp": "mine"})
}

func TestJournalSparesABuildThatIsRunning(t *testing.T) {
	folder, files := workspace.Workspace{Dir: t.TempDir()}, bundleOf(map[string]string{"a.js": "new"}).Files
	discard := keepJournal(folder.Dir, ".live.tmp", files)
	check(t, folder.Write(map[string]string{"a.js.live.tmp": "half"}))
	check(t, Replace(folder.Dir, files, nil))
	discard()
	expectFolder(t, folder.Dir, map[string]string{"a.js": "new", "a.js.live.tmp": "half"})
}

func TestJournalSparesAFileWithItsName(t *testing.T) {
	folder := workspace.Workspace{Dir: t.TempDir()}
	check(t, folder.Write(map[string]string{journalName: "mine"}))
	check(t, Replace(folder.Dir, bundleOf(map[string]string{"a.js": "new"}).Files, nil))
	expectFolder(t, folder.Dir, map[string]string{"a.js": "new", journalName: "mine"})
}
