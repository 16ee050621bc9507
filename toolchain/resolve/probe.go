package resolve

import (
	"path"
	"strings"
)

// probe returns the file that a path from f means: itself, itself with an extension, or a folder's
// main file. Without one it returns nil, and no error unless a package.json is broken.
func (r *Resolver) probe(f *folder, relative string, m *mode) (*entry, error) {
	file, dir := r.fileOrFolder(f, relative, m)
	if dir == nil {
		return file, nil
	}
	return r.mainFile(dir, m)
}

// fileOrFolder returns the file that a path from f names, or else the folder. Either may be nil.
func (r *Resolver) fileOrFolder(f *folder, relative string, m *mode) (*entry, *folder) {
	_, last := split(relative)
	// As in a URL, ".." undoes the name before it, even that of a link.
	relative = path.Clean(strings.TrimLeft(strings.TrimPrefix(relative, "./"), "/"))
	if last == "" || last == "." || last == ".." {
		return nil, r.walk(f, relative, 0)
	}
	dir, name := split(relative)
	if f = r.walk(f, dir, 0); f == nil {
		return nil, nil
	}
	named := r.child(f, name, 0)
	if named != nil && named.folder == nil {
		return named, nil
	}
	if file := r.withExtension(f, name, m.extensionsIn(f)); file != nil {
		return file, nil
	}
	if file := r.typeScriptSource(f, name); file != nil || named == nil {
		return file, nil
	}
	return nil, named.folder
}

// withExtension returns the first file in f that is the stem and one of the extensions.
func (r *Resolver) withExtension(f *folder, stem string, extensions []string) *entry {
	entries, _ := f.list()
	name := append(make([]byte, 0, 128), stem...) // On the stack, so a probe allocates nothing.
	for _, extension := range extensions {
		r.seek(f, stem, extension)
		if e := r.follow(entries[string(append(name, extension...))], 0); e != nil && e.folder == nil {
			return e
		}
	}
	return nil
}

// typeScriptSource returns x.ts for the name x.js.
func (r *Resolver) typeScriptSource(f *folder, name string) *entry {
	extension := path.Ext(name)
	return r.withExtension(f, strings.TrimSuffix(name, extension), typeScriptSources[extension])
}

// exactFile returns the file at a path from f, or its TypeScript source.
func (r *Resolver) exactFile(f *folder, relative string) *entry {
	file, _ := r.fileOrFolder(f, relative, &mode{})
	return file
}

// mainFile returns the file that importing a folder means.
func (r *Resolver) mainFile(f *folder, m *mode) (*entry, error) {
	p, err := r.packageIn(f)
	if err != nil {
		return nil, err
	}
	file := r.fromFields(p, m.mainFields, m)
	if file == nil {
		file = r.index(f, m)
	}
	if file == nil {
		file = r.fromFields(p, m.lastFields, m)
	}
	return file, nil
}

func (r *Resolver) fromFields(p *pkg, fields []string, m *mode) *entry {
	if p == nil {
		return nil
	}
	for _, field := range fields {
		if main := p.Fields[field].Text(); main != "" {
			if file := r.fileOrIndex(p.folder, main, m); file != nil && strings.HasSuffix(file.path, m.only) {
				return file
			}
		}
	}
	return nil
}

// fileOrIndex is probe for a path in a package.json, which never leads on to another package.json.
func (r *Resolver) fileOrIndex(f *folder, relative string, m *mode) *entry {
	file, dir := r.fileOrFolder(f, relative, m)
	if dir == nil {
		return file
	}
	return r.index(dir, m)
}

func (r *Resolver) index(f *folder, m *mode) *entry {
	if m == tsconfigMode {
		return r.withExtension(f, "tsconfig", m.extensions)
	}
	return r.withExtension(f, "index", m.extensionsIn(f))
}
