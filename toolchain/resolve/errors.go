package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/project"
)

// IsNotFound reports whether an error from a Resolver says that an import names nothing, which
// code may catch when it runs. Any other error is located in a broken configuration file.
func IsNotFound(err error) bool {
	d, ok := errors.AsType[diag.Diagnostic](err)
	return ok && d.File == ""
}

func notFound(format string, args ...any) diag.Diagnostic {
	return diag.Errorf(diag.Location{}, format, args...)
}

func aliasError(err error, specifier, target string) error {
	d := diag.From(err, diag.Location{})
	if path.IsAbs(target) {
		return notFound("the alias for %q is an absolute path", specifier).
			WithHint(`Write it relative to the project, starting with "./".`)
	}
	d.Text += fmt.Sprintf(" (the alias for %q)", specifier)
	return d
}

// explain says why a path from f leads to no file, by following it as far as it goes.
func (r *Resolver) explain(f *folder, relative string, m *mode) string {
	names := strings.Split(path.Clean(relative), "/")
	for i, name := range names {
		if next := r.walk(f, name, 0); next != nil {
			f = next
			continue
		}
		if name == ".." {
			return "The path leads above the topmost folder."
		}
		entries, err := f.list()
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Sprintf("A folder cannot be read: %v.", err)
		}
		if e := entries[name]; e != nil && r.follow(e, 0) == nil {
			return fmt.Sprintf("%s is a symbolic link that leads nowhere.", e.path)
		}
		wanted, what := []string{name}, "folder"
		if i == len(names)-1 {
			wanted, what = fileNames(name, m.extensionsIn(f)), "file"
		}
		if other := otherCase(entries, wanted); other != "" {
			return fmt.Sprintf("The letter case differs from that of %s. Make the two agree.", f.join(other))
		}
		if types := r.withExtension(f, strings.TrimSuffix(name, ".js"), []string{".d.ts"}); types != nil {
			return fmt.Sprintf(`%s has only types. Import it with "import type".`, types.path)
		}
		return fmt.Sprintf("There is no %s %s. Correct the path, or %s.", what, f.join(name), cmp.Or(r.config.MissingFile, "add the file"))
	}
	return fmt.Sprintf("%s is a folder with no main or index file. Name a file in it.", f.path)
}

// fileNames returns the names that are tried for the last name of a path.
func fileNames(name string, extensions []string) []string {
	names := []string{name}
	for _, extension := range extensions {
		names = append(names, name+extension)
	}
	for _, extension := range typeScriptSources[path.Ext(name)] {
		names = append(names, strings.TrimSuffix(name, path.Ext(name))+extension)
	}
	return names
}

// otherCase returns the first name in a folder that differs from a wanted one only in letter case.
func otherCase(entries map[string]*entry, wanted []string) (first string) {
	for name := range entries {
		differs := func(w string) bool { return w != name && strings.EqualFold(w, name) }
		if slices.ContainsFunc(wanted, differs) && (first == "" || name < first) {
			first = name
		}
	}
	return first
}

func (r *Resolver) missingPackage(q request, name, specifier string) error {
	missing := notFound("cannot find the package %q", name)
	if file, _ := r.probe(q.from, specifier, q.mode); file != nil {
		return missing.WithHint("To import %s, write %q.", file.path, "./"+specifier)
	}
	dir, base := split(name)
	for modules := range r.nodeModules(q.from) {
		if f := r.walk(modules, dir, 0); f != nil {
			if entries, _ := f.list(); entries[base] != nil || otherCase(entries, []string{base}) != "" {
				return missing.WithHint("%s", r.explain(modules, name, &mode{}))
			}
		}
	}
	if r.config.MissingPackage != nil {
		return missing.WithHint("%s", r.config.MissingPackage(q.importer, name))
	}
	return missing.WithHint("Install it, or list it in external to leave it out of the bundle.")
}

// mentionPaths replaces the error for a specifier that "paths" maps, as it was not meant for a package.
func (r *Resolver) mentionPaths(q request, specifier string, err error) error {
	config, _ := r.tsconfigFor(q.importer, q.from)
	if name, _ := SplitPackage(specifier); config == nil || isBuiltin(specifier) || r.hasPackage(q, name) {
		return err
	}
	tried := config.MapPath(specifier)
	if len(tried) == 0 {
		return err
	}
	return notFound(`cannot find %q as a package, nor through the "paths" of %s`, specifier, config.Path).
		WithHint("%s", r.explain(r.root, tried[0], q.mode))
}

// offered lists the conditions in a value of an exports map.
func offered(value project.Value) string {
	names := map[string]bool{}
	var collect func(project.Value)
	collect = func(value project.Value) {
		for item := range value.Items() {
			collect(item)
		}
		for name, inner := range value.Members() {
			names[name] = true
			collect(inner)
		}
	}
	collect(value)
	delete(names, "default")
	if len(names) == 0 {
		return "no target"
	}
	return strings.Join(slices.Sorted(maps.Keys(names)), ", ")
}

// suggest names the subpath that was probably meant, or else some that the map offers.
func (m *subpathMap) suggest(subpath string, conditions []string) string {
	offers := func(value project.Value) bool {
		_, how := m.choose(value, conditions)
		return how == chosen
	}
	for _, near := range []string{subpath + ".js", strings.TrimSuffix(subpath, path.Ext(subpath))} {
		if value, star := m.lookup(near); offers(value) && staysInside(star) {
			return fmt.Sprintf("It does offer %q.", near)
		}
	}
	var keys []string
	for key, value := range m.exact {
		if offers(value) && !strings.HasSuffix(key, "/") {
			keys = append(keys, key)
		}
	}
	for _, p := range m.patterns {
		if offers(p.target) {
			keys = append(keys, p.prefix+"*"+p.suffix)
		}
	}
	slices.Sort(keys)
	if i := slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, subpath) }); i >= 0 {
		return fmt.Sprintf("The letter case differs from that of %q.", keys[i])
	}
	const most = 8
	switch {
	case len(keys) == 0:
		return "It offers nothing to this import."
	case len(keys) > most:
		keys = append(keys[:most], fmt.Sprintf("and %d more", len(keys)-most))
	}
	return "Import one of those that it offers: " + strings.Join(keys, ", ")
}
