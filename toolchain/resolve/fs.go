package resolve

// FS is all that a Resolver knows of files. Paths are clean, slash-separated and relative to a root,
// and may start with "../". It must be safe for concurrent use.
type FS interface {
	// ReadDir lists a folder in any order. For a folder above the topmost one, the error is
	// fs.ErrNotExist, which ends every search towards the top.
	ReadDir(dir string) ([]DirEntry, error)
	ReadFile(path string) ([]byte, error)
	// Readlink returns where a link leads, relative to the root.
	Readlink(path string) (string, error)
}

// DirEntry is a name in a folder.
type DirEntry struct {
	Name string
	Kind EntryKind
}

// EntryKind says what a DirEntry names.
type EntryKind uint8

// The kinds of entry.
const (
	FileEntry EntryKind = iota
	FolderEntry
	LinkEntry
)
