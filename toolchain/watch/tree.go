// Package watch tells when what a build has read from disk is no longer so.
//
// A folder is watched before anything in it is read, and a notification is only a reason to look
// again. So no change is missed, whatever the timing, and one that alters nothing starts no build.
package watch

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/fsnotify/fsnotify"
	"github.com/zeebo/xxh3"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/resolve"
)

// Digest stands for a file's contents. The zero Digest is that of a file that cannot be read.
type Digest xxh3.Uint128

// DigestOf returns the digest of what reading a file gave.
func DigestOf(contents []byte, err error) Digest {
	if err != nil {
		return Digest{}
	}
	return Digest(xxh3.Hash128(contents))
}

// Tree is the disk as one resolver has seen it, and is of use for as long as that resolver is.
// Reads may be concurrent with each other, but not with Wait or Outdated.
type Tree struct {
	resolve.FS
	root    string
	watcher *fsnotify.Watcher

	lock    sync.Mutex
	folders map[string]*folder
	watched map[string][]*folder // by place on disk, since x and ../app/x may be one folder
	failure error                // why a folder is not watched

	touched map[name]fsnotify.Op // since they were last looked at
	moved   map[name]bool        // those that are not what their folder's listing says
	lost    bool                 // a change to something other than a source, or to who knows what

	// The edited sources as Wait last read them. A second read could find the next save half done.
	reviewed sync.Map // from path to []byte
}

// folder is what a build knows of one.
type folder struct {
	path string

	lock    sync.Mutex
	listed  map[string]resolve.EntryKind
	sought  map[string]bool
	sources map[string]Digest
	configs map[string]Digest
}

// name is a place in a folder, where there may or may not be a file.
type name struct {
	*folder
	base string
}

func (n name) String() string { return path.Join(n.path, n.base) }

// Open returns a tree of which nothing has been read yet. root is absolute, with no link in it.
func Open(root string) (*Tree, error) {
	watcher, err := fsnotify.NewBufferedWatcher(256)
	if err != nil {
		return nil, explain(root, err)
	}
	return &Tree{
		FS: resolve.Disk(root), root: root, watcher: watcher, folders: map[string]*folder{}, watched: map[string][]*folder{},
		touched: map[name]fsnotify.Op{}, moved: map[name]bool{},
	}, nil
}

// Close stops watching. Linux takes some milliseconds over that, for which no build should wait.
func (t *Tree) Close() { go t.watcher.Close() }

func explain(dir string, err error) error {
	return diag.Errorf(diag.Location{File: dir}, "cannot watch this folder: %v", err).WithHint(
		"Raise the system's limit: fs.inotify.max_user_watches and max_user_instances on Linux, and ulimit -n elsewhere.")
}

func (t *Tree) onDisk(file string) string { return filepath.Join(t.root, filepath.FromSlash(file)) }

// folder returns the record of a folder, which is watched from then on.
func (t *Tree) folder(dir string) *folder {
	t.lock.Lock()
	defer t.lock.Unlock()
	f := t.folders[dir]
	if f == nil {
		f = &folder{path: dir, sought: map[string]bool{}, sources: map[string]Digest{}, configs: map[string]Digest{}}
		place := t.onDisk(dir)
		t.folders[dir], t.watched[place] = f, append(t.watched[place], f)
		// What cannot be watched for these reasons cannot be read either, and its parent tells when it can.
		err := t.watcher.Add(place)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR) {
			t.failure = explain(dir, err)
		}
	}
	return f
}

// ReadDir lists a folder.
func (t *Tree) ReadDir(dir string) ([]resolve.DirEntry, error) {
	f := t.folder(dir)
	entries, err := t.FS.ReadDir(dir)
	listed := make(map[string]resolve.EntryKind, len(entries))
	for _, entry := range entries {
		listed[entry.Name] = entry.Kind
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	f.listed = listed
	return entries, err
}

// Sought is the resolver's hook of that name. Files that nothing seeks, such as an editor's
// temporary ones and the build's own output, come and go unnoticed.
func (t *Tree) Sought(dir, base string) {
	f := t.folder(dir)
	f.lock.Lock()
	defer f.lock.Unlock()
	f.sought[base] = true
}

// ReadFile reads a file, such as a package.json, whose change calls for a new tree.
func (t *Tree) ReadFile(file string) ([]byte, error) {
	f := t.folder(path.Dir(file))
	return t.read(file, f, f.configs)
}

// LendSource shows a function a file whose change is only an edit.
func (t *Tree) LendSource(file string, use func(contents []byte)) error {
	f := t.folder(path.Dir(file))
	contents, err := t.read(file, f, f.sources)
	if err == nil {
		use(contents)
	}
	return err
}

func (t *Tree) read(file string, f *folder, digests map[string]Digest) ([]byte, error) {
	contents, err := t.contents(file)
	digest := DigestOf(contents, err)
	f.lock.Lock()
	defer f.lock.Unlock()
	// Of two reads that differ, one is out of date whatever the file holds now.
	if earlier, wasRead := digests[path.Base(file)]; wasRead && earlier != digest {
		digest = Digest{Lo: 1}
	}
	digests[path.Base(file)] = digest
	return contents, err
}

func (t *Tree) contents(file string) ([]byte, error) {
	if contents, ok := t.reviewed.LoadAndDelete(file); ok {
		return contents.([]byte), nil
	}
	return t.FS.ReadFile(file)
}
