package resolve

import (
	"path"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
)

// browserPackage returns the package whose "browser" object applies in a folder, or nil.
func (r *Resolver) browserPackage(f *folder) (*pkg, error) {
	if !r.browserField {
		return nil, nil
	}
	p, err := r.scope(f)
	if p = p.declaring("browser"); p == nil || p.Fields["browser"].Kind() != project.Object {
		return nil, err
	}
	return p, err
}

// replaceModule applies the importer's browser field to the name of a package or built-in.
func (r *Resolver) replaceModule(q request, specifier string) (f found, replaced bool, err error) {
	p, err := r.browserPackage(q.from)
	if p == nil {
		return found{}, false, err
	}
	modules, _ := p.replacedModules.get(func() (map[string]project.Value, error) {
		modules := map[string]project.Value{}
		for key, value := range p.Fields["browser"].Members() {
			modules[strings.TrimPrefix(key, "node:")] = value
		}
		return modules, nil
	})
	return r.replace(p, q, specifier, modules[strings.TrimPrefix(specifier, "node:")])
}

// replaceFile applies the browser field that covers a folder to the file at a path.
func (r *Resolver) replaceFile(in *folder, file string) (f found, replaced bool, err error) {
	p, err := r.browserPackage(in)
	if p == nil {
		return found{}, false, err
	}
	m := r.modes[object.Require]
	files, _ := p.replacedFiles.get(func() (map[string]project.Value, error) {
		files := map[string]project.Value{}
		for key, value := range p.Fields["browser"].Members() {
			// "util" is a package even beside a util.js, but "lib/util.js" can be a file.
			named := r.exactFile(p.folder, key)
			if isRelative(key) {
				named = r.fileOrIndex(p.folder, key, m)
			}
			if named != nil {
				files[named.path] = value
			} else if absent := path.Join(p.folder.path, key); isRelative(key) {
				files[absent], files[strings.TrimSuffix(absent, ".js")] = value, value
			}
		}
		return files, nil
	})
	return r.replace(p, request{file, in, m}, file, files[file])
}

// replace resolves a value of the browser field, which stands in for the file or package original.
func (r *Resolver) replace(p *pkg, q request, original string, value project.Value) (f found, replaced bool, err error) {
	if value.Kind() == project.False {
		return found{other: Result{Path: original, Kind: Empty, NoSideEffects: true}}, true, nil
	}
	target := value.Text()
	if target == "" {
		return found{}, false, nil
	}
	if !isRelative(target) {
		if f, err = r.moduleFrom(p, q, target); !IsNotFound(err) {
			return f, true, err
		}
	}
	if f.file = r.fileOrIndex(p.folder, target, q.mode); f.file == nil {
		return f, true, diag.Errorf(value.Location(), "cannot find %q, which replaces %q in browsers", target, original).
			WithHint("Correct the path, or install the package that it names.")
	}
	return f, true, nil
}
