package resolve

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync/atomic"

	"rules_jsld/toolchain/project"
)

// folder is a real folder, never a link to one. Each is listed at most once, when first looked into,
// and a path is then followed with one map lookup for each name in it.
type folder struct {
	fs        FS
	path      string
	parent    *folder // nil for the root and the folders above it, which make theirs in up
	installed bool    // it is node_modules or inside one

	entries  lazy[map[string]*entry]
	above    lazy[*folder]
	scope    lazy[*pkg]
	tsconfig lazy[*project.TSConfig]
}

// entry is a file, folder or link.
type entry struct {
	path   string
	in     *folder
	folder *folder               // set for a folder
	link   bool                  // its target is yet to be followed
	target atomic.Pointer[entry] // where a link leads, once known
}

// maxLinks bounds a chain of links, so that a circle of them ends.
const maxLinks = 40

func (f *folder) list() (map[string]*entry, error) {
	return f.entries.get(func() (map[string]*entry, error) {
		listed, err := f.fs.ReadDir(f.path)
		byName := make(map[string]*entry, len(listed))
		entries := make([]entry, len(listed))
		for i, item := range listed {
			e := &entries[i]
			e.path, e.in, e.link = f.join(item.Name), f, item.Kind == LinkEntry
			if item.Kind == FolderEntry {
				e.folder = f.newChild(item.Name)
			}
			byName[item.Name] = e
		}
		return byName, err
	})
}

func (f *folder) newChild(name string) *folder {
	return &folder{fs: f.fs, path: f.join(name), parent: f, installed: f.installed || name == "node_modules"}
}

func (f *folder) join(name string) string {
	if f.path == "." {
		return name
	}
	return f.path + "/" + name
}

// up returns the folder that holds f, or nil at the top.
func (f *folder) up() *folder {
	if f.parent != nil {
		return f.parent
	}
	above, _ := f.above.get(func() (*folder, error) {
		above := &folder{fs: f.fs, path: f.join("..")}
		if _, err := above.list(); errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return above, nil
	})
	return above
}

// child returns the file or folder that a name in f leads to, or nil.
func (r *Resolver) child(f *folder, name string, links int) *entry {
	entries, _ := f.list() // A folder that cannot be read is empty; explain says why.
	r.seek(f, name, "")
	return r.follow(entries[name], links)
}

// fileIn returns the file that a name in f leads to, or nil.
func (r *Resolver) fileIn(f *folder, name string) *entry {
	if e := r.child(f, name, 0); e != nil && e.folder == nil {
		return e
	}
	return nil
}

// seek tells the Sought hook of a name. It comes in two pieces, to be joined only if there is a hook.
func (r *Resolver) seek(f *folder, stem, extension string) {
	if r.config.Sought != nil {
		r.config.Sought(f.path, stem+extension)
	}
}

// follow returns what an entry leads to, or nil. links counts those that were followed to reach it.
func (r *Resolver) follow(e *entry, links int) *entry {
	if e == nil || !e.link {
		return e
	}
	target := e.target.Load()
	if target != nil || links == maxLinks {
		return target
	}
	to, err := r.fs.Readlink(e.path)
	if err != nil {
		return nil
	}
	dir, name := split(to)
	if name == "." || name == ".." {
		if f := r.walk(r.root, to, links+1); f != nil {
			target = &entry{path: f.path, folder: f}
		}
	} else if f := r.walk(r.root, dir, links+1); f != nil {
		target = r.child(f, name, links+1)
	}
	e.target.Store(target)
	return target
}

// walk returns the folder that a clean path leads to from f, or nil.
func (r *Resolver) walk(f *folder, dir string, links int) *folder {
	for f != nil && dir != "" {
		var name string
		switch name, dir, _ = strings.Cut(dir, "/"); name {
		case ".":
		case "..":
			f = f.up()
		default:
			e := r.child(f, name, links)
			if e == nil {
				return nil
			}
			f = e.folder
		}
	}
	return f
}

// folderAt returns the folder at a path from the root. One that does not exist is empty but has its
// parents, so that a module that is not a file can still import.
func (r *Resolver) folderAt(dir string) *folder {
	f, _ := r.folders.get(dir, func() (*folder, error) {
		if f := r.walk(r.root, path.Clean(dir), 0); f != nil {
			return f, nil
		}
		parent, name := split(dir)
		return r.folderAt(parent).newChild(name), nil
	})
	return f
}

// folderOf returns the folder that holds a file.
func (r *Resolver) folderOf(file string) *folder {
	dir, _ := split(file)
	return r.folderAt(dir)
}
