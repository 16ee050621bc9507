package resolve

import (
	"path"
	"strings"
)

// viaExports resolves "" or "/sub" through a package's "exports".
func (r *Resolver) viaExports(p *pkg, name, subpath string, m *mode) (*entry, error) {
	exports, err := p.exports.get(func() (*subpathMap, error) { return newExportsMap(p.Fields["exports"]) })
	if err != nil {
		return nil, err
	}
	target, err := exports.resolve(p.Path, name+subpath, "."+subpath, m.conditions)
	if err != nil {
		return nil, err
	}
	return r.targetFile(p, name+subpath, target, m)
}

// viaImports resolves "#name" through the "imports" of the importer's package.
func (r *Resolver) viaImports(q request, specifier string) (found, error) {
	p, err := r.scope(q.from)
	if err != nil {
		return found{}, err
	}
	if p == nil {
		return found{}, notFound("cannot find %q", specifier).
			WithHint(`A name that starts with # comes from the "imports" of a package.json, and this file has none.`)
	}
	imports, _ := p.imports.get(func() (*subpathMap, error) { return newImportsMap(p.Fields["imports"]), nil })
	target, err := imports.resolve(p.Path, specifier, specifier, q.mode.conditions)
	switch {
	case err != nil:
		return found{}, err
	case strings.HasPrefix(target, "./"):
		file, err := r.targetFile(p, specifier, target, q.mode)
		return found{file: file}, err
	}
	return r.moduleFrom(p, q, target)
}

// moduleFrom resolves a package that a package.json names in place of what was imported.
func (r *Resolver) moduleFrom(p *pkg, q request, specifier string) (found, error) {
	if r.externals.matchSpecifier(specifier) {
		return found{other: Result{Path: specifier, Kind: External}}, nil
	}
	q.from = p.folder
	return r.module(q, specifier)
}

// targetFile returns the file that a target names. A target is a URL, and gets no extension added.
func (r *Resolver) targetFile(p *pkg, specifier, target string, m *mode) (*entry, error) {
	// The pieces were checked one by one, but "./.*" and "./x" join to give "./../x".
	if plain, ok := unescape(target); ok && staysInside(plain[len("./"):]) {
		if file := r.exactFile(p.folder, plain); file != nil {
			return file, nil
		}
	}
	missing := notFound("cannot find %q: %s maps it to %q", specifier, p.Path, target)
	if file := r.fileOrIndex(p.folder, target, m); file != nil && strings.HasPrefix(file.path, path.Join(p.folder.path, target)) {
		return nil, missing.WithHint("A path from exports or imports must be complete. The file is %s.", file.path)
	}
	return nil, missing.WithHint("%s", r.explain(p.folder, target, &mode{}))
}
