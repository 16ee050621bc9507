package output

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"rules_jsld/toolchain/link"
)

// Mirror keeps a folder equal to the latest link of a bundle, and touches no file that is not its own.
type Mirror struct {
	dir     string
	written map[string]written // by path
}

type written struct {
	file *link.File
	info fs.FileInfo
}

// NewMirror returns a mirror that has written nothing yet.
func NewMirror(dir string) *Mirror { return &Mirror{dir, map[string]written{}} }

// Update writes the files that differ, unless permit refuses them, and returns them. Then it removes
// those that the bundle no longer has.
func (m *Mirror) Update(result *link.Result, permit func([]*link.File) error) ([]*link.File, error) {
	var code, maps []*link.File
	current := make(map[string]bool, len(result.Files))
	for _, f := range result.Files {
		current[f.Path] = true
		switch old := m.written[f.Path]; {
		case old.file != nil && (old.file == f || old.file.Equal(f)) && m.isIntact(old):
			m.written[f.Path] = written{f, old.info}
		case path.Ext(f.Path) == ".map":
			maps = append(maps, f)
		default:
			code = append(code, f)
		}
	}
	changed := slices.Concat(code, maps)
	if err := permit(changed); err != nil {
		return nil, err
	}
	// Maps are most of the bytes, and nothing that runs the bundle waits for them.
	for _, files := range [][]*link.File{code, maps} {
		if err := Replace(m.dir, files, result.Entries); err != nil {
			return nil, err
		}
		for _, f := range files {
			if info, err := os.Lstat(filepath.Join(m.dir, f.Path)); err == nil {
				m.written[f.Path] = written{f, info}
			}
		}
	}
	for file, old := range m.written {
		if !current[file] {
			m.remove(old)
		}
	}
	return changed, nil
}

// isIntact reports whether nothing else has removed or changed a file.
func (m *Mirror) isIntact(w written) bool {
	info, err := os.Lstat(filepath.Join(m.dir, w.file.Path))
	return err == nil && os.SameFile(info, w.info) && info.Size() == w.info.Size() && info.ModTime().Equal(w.info.ModTime())
}

// remove deletes a file, and the folders that this leaves empty.
func (m *Mirror) remove(w written) {
	delete(m.written, w.file.Path)
	if !m.isIntact(w) || os.Remove(filepath.Join(m.dir, w.file.Path)) != nil {
		return
	}
	// os.Remove would also take a link to a folder, which is the user's.
	for name := path.Dir(w.file.Path); name != "." && syscall.Rmdir(filepath.Join(m.dir, name)) == nil; {
		name = path.Dir(name)
	}
}
