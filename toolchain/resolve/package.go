package resolve

import (
	"cmp"
	"iter"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/project"
)

// pkg is a folder with a package.json.
type pkg struct {
	*project.Package
	folder *folder
	// outer is the installed package around a package.json that has no name. Such a file, often just
	// {"type": "module"} in dist/esm, does not cancel what the package says about its files.
	outer *pkg

	exports, imports lazy[*subpathMap]
	replacedFiles    lazy[map[string]project.Value]
	replacedModules  lazy[map[string]project.Value]
	subpaths         memo[subpathKey, *entry]
}

type subpathKey struct {
	subpath string
	mode    *mode
}

// scope returns the nearest package.json at or above a folder, or nil. As in Node, the search does
// not leave node_modules.
func (r *Resolver) scope(f *folder) (*pkg, error) {
	if f == nil {
		return nil, nil
	}
	return f.scope.get(func() (*pkg, error) {
		if _, name := split(f.path); name == "node_modules" {
			return nil, nil
		}
		file := r.fileIn(f, "package.json")
		if file == nil {
			return r.scope(f.up())
		}
		data, err := r.fs.ReadFile(file.path)
		if err != nil {
			return nil, diag.From(err, diag.Location{File: file.path})
		}
		p := &pkg{folder: f}
		if p.Package, err = project.ParsePackage(f.join("package.json"), data); err != nil {
			return nil, err
		}
		if p.Name == "" && f.installed {
			p.outer, err = r.scope(f.up())
		}
		return p, err
	})
}

// packageIn returns the package.json in a folder, or nil.
func (r *Resolver) packageIn(f *folder) (*pkg, error) {
	if r.fileIn(f, "package.json") == nil {
		return nil, nil
	}
	return r.scope(f)
}

// declaring returns the package that a field applies from: p, one around it, or nil.
func (p *pkg) declaring(field string) *pkg {
	for p != nil && !p.Fields[field].IsSet() {
		p = p.outer
	}
	return p
}

func (p *pkg) noSideEffects(file string) bool {
	if p = p.declaring("sideEffects"); p == nil {
		return false
	}
	if p.folder.path != "." {
		file = strings.TrimPrefix(strings.TrimPrefix(file, p.folder.path), "/")
	}
	return p.NoSideEffects(file)
}

// SplitPackage splits "@scope/name/sub" into "@scope/name" and "/sub".
func SplitPackage(specifier string) (name, subpath string) {
	start := 0
	if strings.HasPrefix(specifier, "@") {
		start = strings.IndexByte(specifier, '/') + 1
	}
	if slash := strings.IndexByte(specifier[start:], '/'); slash >= 0 {
		return specifier[:start+slash], specifier[start+slash:]
	}
	return specifier, ""
}

// inPackage resolves a package's name and subpath: in the importer's own package, then through the
// Package hook, then in each node_modules on the way up.
func (r *Resolver) inPackage(q request, specifier string) (*entry, error) {
	name, subpath := SplitPackage(specifier)
	own, err := r.scope(q.from)
	if err != nil {
		return nil, err
	}
	if own != nil && own.Name == name && own.Fields["exports"].IsSet() {
		return r.subpath(own.folder, name, subpath, q.mode)
	}
	if r.config.Package != nil {
		if dir, ok := r.config.Package(q.importer, name); ok {
			return r.subpath(r.folderAt(dir), name, subpath, q.mode)
		}
	}
	var nearest error
	for modules := range r.nodeModules(q.from) {
		dir := r.walk(modules, name, 0)
		if dir == nil {
			if file, _ := r.fileOrFolder(modules, specifier, q.mode); file != nil {
				return file, nil
			}
			continue
		}
		file, err := r.subpath(dir, name, subpath, q.mode)
		if !IsNotFound(err) {
			return file, err
		}
		nearest = cmp.Or(nearest, err)
		if p, _ := r.packageIn(dir); p != nil && (!q.mode.require || p.Fields["exports"].IsSet()) {
			break
		}
	}
	if nearest != nil {
		return nil, nearest
	}
	return nil, r.missingPackage(q, name, specifier)
}

// nodeModules yields the node_modules folders that a folder sees, nearest first.
func (r *Resolver) nodeModules(from *folder) iter.Seq[*folder] {
	return func(yield func(*folder) bool) {
		for f := from; f != nil; f = f.up() {
			if e := r.child(f, "node_modules", 0); e != nil && e.folder != nil && !yield(e.folder) {
				return
			}
		}
	}
}

// hasPackage reports whether the importer sees a package of that name.
func (r *Resolver) hasPackage(q request, name string) bool {
	if r.config.Package != nil {
		if _, ok := r.config.Package(q.importer, name); ok {
			return true
		}
	}
	for modules := range r.nodeModules(q.from) {
		if r.walk(modules, name, 0) != nil {
			return true
		}
	}
	return false
}

// subpath resolves "" or "/sub" in the package in a folder.
func (r *Resolver) subpath(dir *folder, name, subpath string, m *mode) (*entry, error) {
	p, err := r.packageIn(dir)
	if err != nil {
		return nil, err
	}
	if p == nil {
		return r.unexported(dir, name, subpath, m)
	}
	// A failure is worked out again, since its message has the name that this importer used.
	file, _ := p.subpaths.get(subpathKey{subpath, m}, func() (*entry, error) { return r.locate(p, name, subpath, m) })
	if file != nil {
		return file, nil
	}
	return r.locate(p, name, subpath, m)
}

func (r *Resolver) locate(p *pkg, name, subpath string, m *mode) (*entry, error) {
	if p.Fields["exports"].IsSet() {
		return r.viaExports(p, name, subpath, m)
	}
	return r.unexported(p.folder, name, subpath, m)
}

// unexported resolves a subpath of a package that has no exports map.
func (r *Resolver) unexported(dir *folder, name, subpath string, m *mode) (*entry, error) {
	file, err := r.probe(dir, "."+subpath, m)
	if file != nil || err != nil {
		return file, err
	}
	return nil, notFound("cannot find %q", name+subpath).WithHint("%s", r.explain(dir, "."+subpath, m))
}
