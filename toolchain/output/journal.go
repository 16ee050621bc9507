package output

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"rules_jsld/toolchain/link"
)

// A journal lists a build's temporary files for as long as they may exist, so that the next build can
// delete those of one that was killed. Its lock, which ends with the process, tells a dead build from a live one.
//
// It holds journalMagic, the temporary files' suffix, and each output's path, with a NUL after each.
const (
	journalName  = ".jsld-journal"
	journalMagic = "jsld temporary files\x00"
)

// keepJournal deletes what a killed build left in a folder, and lists files that are about to be written
// there. If another build has the journal, or the system cannot lock it, this build goes without.
func keepJournal(dir, suffix string, files []*link.File) (discard func()) {
	name := filepath.Join(dir, journalName)
	journal := openLocked(name)
	if journal == nil {
		return func() {}
	}
	earlier, err := io.ReadAll(journal)
	list, isOurs := strings.CutPrefix(string(earlier), journalMagic)
	if err != nil || !isOurs && len(earlier) > 0 {
		return func() { journal.Close() }
	}
	if isOurs {
		removeListed(dir, list)
		_ = journal.Truncate(0)
	}
	text := []byte(journalMagic + suffix + "\x00")
	for _, f := range files {
		text = append(append(text, f.Path...), 0)
	}
	_, _ = journal.WriteAt(text, 0) // If the disk is full, writing the files will say so.
	return func() {
		_ = os.Remove(name) // While it is locked, so that it is not another build's.
		journal.Close()
	}
}

func removeListed(dir, list string) {
	suffix, paths, _ := strings.Cut(list, "\x00")
	for path := range strings.SplitSeq(paths, "\x00") {
		if filepath.IsLocal(path+suffix) && path != "" && strings.HasSuffix(suffix, temporaryExtension) {
			_ = os.Remove(filepath.Join(dir, path+suffix)) // It may have been renamed, or never made.
		}
	}
}
