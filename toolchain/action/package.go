package action

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/resolve"
)

// npmPackage is a package that is being compiled.
type npmPackage struct {
	sources
	resolver *resolve.Resolver
	sorted   []string // its files
	prefix   string   // of its files' logical paths
}

// compilePackage compiles the files of a package that a bundle could reach, whatever its platform and
// conditions. Most of a package with an exports map is other builds of the same code.
func (c *call) compilePackage(ctx context.Context, compiler *compile.Compiler, files sources, folder string, all bool) diag.List {
	p := npmPackage{files, files.resolver("", nil), files.paths(), strings.TrimPrefix(folder+"/", "./")}
	next := slices.Clone(p.sorted)
	if i := slices.IndexFunc(next, func(file string) bool { return !strings.HasPrefix(file, p.prefix) }); i >= 0 {
		return diag.List{diag.Errorf(diag.Location{File: next[i]}, "this file is outside the package in %s", folder).
			WithHint("Give each package a js_package of its own.")}
	}
	if own, err := readPackage(files.read, p.prefix+"package.json"); err == nil && own.Fields["exports"].IsSet() && !all {
		next = p.entrances(own)
	}
	compiled := map[string]*object.Object{}
	for len(next) > 0 {
		slices.Sort(next)
		wave := slices.DeleteFunc(slices.Compact(next), func(file string) bool {
			return compiled[file] != nil || !compiler.Handles(file) || resolve.IsDeclaration(file)
		})
		objects, err := compileAll(ctx, compiler, files, wave, p.settings)
		if err != nil {
			return failure(err)
		}
		next = nil
		for i, file := range wave {
			compiled[file] = objects[i]
			for _, record := range objects[i].Imports {
				next = append(next, p.named(file, objects[i].Text(record.Specifier), record.Kind, record.Flags&object.Glob != 0)...)
			}
		}
	}
	paths := slices.Sorted(maps.Keys(compiled))
	objects := make([]*object.Object, len(paths))
	for i, file := range paths {
		paths[i], objects[i] = strings.TrimPrefix(file, p.prefix), compiled[file]
	}
	return c.writeArchive(paths, objects)
}

func (p npmPackage) settings(file string) project.Settings {
	settings, _ := p.resolver.Settings(file) // The link reports a broken package.json, if it gets there.
	return settings
}

// entrances returns the files that can be reached other than by a relative import.
func (p npmPackage) entrances(own *project.Package) (files []string) {
	for _, file := range p.sorted {
		if strings.Contains("/"+strings.TrimPrefix(file, p.prefix), "/node_modules/") {
			files = append(files, file)
			continue
		}
		if path.Base(file) != "package.json" {
			continue
		}
		files = append(files, file)
		config, err := readPackage(p.read, file)
		if err != nil {
			continue
		}
		for field, value := range config.Fields {
			// A folder further in is imported by a main field, and a bundle may take any field for one.
			if field == "exports" || field == "imports" || field == "browser" || file != own.Path && value.Text() != "" {
				files = append(files, p.targets(file, value)...)
			}
		}
	}
	return files
}

// targets returns the files that the strings anywhere in a field of a package.json name.
func (p npmPackage) targets(config string, value project.Value) (files []string) {
	for item := range value.Items() {
		files = append(files, p.targets(config, item)...)
	}
	for _, member := range value.Members() {
		files = append(files, p.targets(config, member)...)
	}
	target := path.Join(path.Dir(config), value.Text())
	start, _, isPattern := strings.Cut(target, "*")
	switch {
	case value.Text() == "":
		return files
	case !isPattern:
		return p.named(config, "./"+value.Text(), object.Static, false)
	}
	end := target[strings.LastIndexByte(target, '*')+1:]
	for i, _ := slices.BinarySearch(p.sorted, start); i < len(p.sorted) && strings.HasPrefix(p.sorted[i], start); i++ {
		if strings.HasSuffix(p.sorted[i], end) {
			files = append(files, p.sorted[i])
		}
	}
	return files
}

// named returns the package's files that a specifier means. The link reports one that means none.
func (p npmPackage) named(importer, specifier string, kind object.ImportKind, glob bool) (files []string) {
	matches := make([]resolve.Match, 1)
	if glob {
		matches, _ = p.resolver.Glob(importer, specifier)
	} else {
		matches[0].Result, _ = p.resolver.Resolve(importer, specifier, kind)
	}
	for _, match := range matches {
		if match.Kind == resolve.File && p.has(match.Path) {
			files = append(files, match.Path)
		}
	}
	return files
}
