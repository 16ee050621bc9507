package resolve

import (
	"io/fs"
	"path"
	"strings"
)

// Tree is an FS made from a list of paths. Finish adding to it before a Resolver reads it.
type Tree struct {
	folders map[string]*[]DirEntry
	links   map[string]string
	read    func(path string) ([]byte, error)
}

// NewTree returns a tree of the files at the given clean paths, and of the folders that lead to
// them. A Resolver calls read only for package.json and tsconfig files.
func NewTree(paths []string, read func(path string) ([]byte, error)) *Tree {
	t := &Tree{folders: map[string]*[]DirEntry{".": {}}, links: map[string]string{}, read: read}
	for _, file := range paths {
		t.Add(file)
	}
	return t
}

// Add adds a file. Adding one twice does no harm.
func (t *Tree) Add(file string) { t.add(file, FileEntry) }

// Link adds a symbolic link to a file or folder. Both paths are relative to the root.
func (t *Tree) Link(link, target string) {
	t.links[link] = target
	t.add(link, LinkEntry)
}

func (t *Tree) add(file string, kind EntryKind) {
	dir, name := split(file)
	entries := t.folder(dir)
	*entries = append(*entries, DirEntry{name, kind})
}

func (t *Tree) folder(dir string) *[]DirEntry {
	entries := t.folders[dir]
	if entries == nil {
		entries = new([]DirEntry)
		t.folders[dir] = entries
		if below, name := split(dir); name == ".." {
			t.folder(below)
		} else {
			t.add(dir, FolderEntry)
		}
	}
	return entries
}

// ReadDir implements FS.
func (t *Tree) ReadDir(dir string) ([]DirEntry, error) {
	if entries := t.folders[dir]; entries != nil {
		return *entries, nil
	}
	return nil, &fs.PathError{Op: "open", Path: dir, Err: fs.ErrNotExist}
}

// ReadFile implements FS.
func (t *Tree) ReadFile(file string) ([]byte, error) { return t.read(file) }

// Readlink implements FS.
func (t *Tree) Readlink(link string) (string, error) {
	if target, found := t.links[link]; found {
		return path.Clean(target), nil
	}
	return "", &fs.PathError{Op: "readlink", Path: link, Err: fs.ErrNotExist}
}

// split is path.Dir and path.Base for a path that is already clean, at a fraction of their cost.
func split(file string) (dir, name string) {
	if slash := strings.LastIndexByte(file, '/'); slash > 0 {
		return file[:slash], file[slash+1:]
	}
	return ".", file
}
