// Package scan says what each source in a repository imports, for the Gazelle extension.
//
// It compiles and resolves as a build does, but with no node_modules: a name that no file in the
// repository answers to is an npm package if a package.json declares it.
package scan

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/parallel"
	"rules_jsld/toolchain/resolve"
)

// Result is what rules/gazelle reads. Its paths start from the repository's root.
type Result struct {
	Sources   map[string]*Source  // the scripts and pages, and every file that they reach
	TSConfigs map[string][]Import // what each of their tsconfig files extends or refers to
	Problems  []string
}

// Source is a file that belongs in a library.
type Source struct {
	TSConfig, PackageJSON string // the nearest, if any
	Imports               []Import
}

// Import is a file, an npm package, or else a specifier that means nothing known.
type Import struct {
	Specifier string
	File      string `json:",omitempty"`
	Package   string `json:",omitempty"`
	Member    string `json:",omitempty"` // the workspace package that declares it, from the lock file's folder
}

type scanner struct {
	*repository
	compiler  *compile.Compiler
	resolvers []*resolve.Resolver // a library may be bundled for either platform
}

var (
	isScript = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.([cm]?[jt]s|[jt]sx)$`) })
	// isForTools matches what a test runner or another tool loads, with packages that no bundle needs.
	isForTools = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\.(test|spec|stories|config)\.\w+$|(^|/)(__tests__/|__mocks__/|\.)`)
	})
	// typeImport finds the statements that the parser drops without a trace. A type checker needs them.
	typeImport = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*(?:import|export)\s+type\s[^;'"=]*?\bfrom\s*['"]([^'"\n]+)['"]`)
	})
)

// Scan reads the given files of a repository. One that does not exist is taken to be generated.
func Scan(root fs.FS, files []string) (*Result, error) {
	compiler, err := compile.New(options.Profile{})
	if err != nil {
		return nil, err
	}
	s := scanner{repository: newRepository(root, files), compiler: compiler}
	for _, platform := range []string{"node", "browser"} {
		s.resolvers = append(s.resolvers, resolve.New(s.tree, resolve.Config{Platform: platform, Package: s.findPackage}))
	}

	result := &Result{Sources: map[string]*Source{}, TSConfigs: map[string][]Import{}}
	wave := slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return isForTools().MatchString(file) || !isScript().MatchString(file) && !s.isPage(file)
	})
	var lock sync.Mutex
	for len(wave) > 0 {
		var next []string
		parallel.Each(wave, func(file string) {
			source, problems := s.scan(file)
			lock.Lock()
			defer lock.Unlock()
			result.Sources[file] = source
			for _, problem := range problems {
				result.Problems = append(result.Problems, problem.Error())
			}
			for _, each := range source.Imports {
				next = append(next, each.File)
			}
		})
		slices.Sort(next)
		wave = slices.DeleteFunc(slices.Compact(next), func(file string) bool { return file == "" || result.Sources[file] != nil })
	}
	for _, source := range result.Sources {
		if _, done := result.TSConfigs[source.TSConfig]; !done && source.TSConfig != "" {
			result.TSConfigs[source.TSConfig] = s.bases(source.TSConfig)
		}
	}
	slices.Sort(result.Problems)
	result.Problems = slices.Compact(result.Problems)
	return result, nil
}

// isPage tells an app's page, which loads a module of the repository, from a server's template.
func (s scanner) isPage(file string) bool {
	if path.Ext(file) != ".html" {
		return false
	}
	contents, _ := s.tree.ReadFile(file)
	o := s.compiler.Compile(compile.Input{Path: file, Contents: contents})
	return slices.ContainsFunc(o.Imports, func(record object.Import) bool {
		return record.Kind == object.Entry && len(s.files(file, o.Text(record.Specifier), record.Kind)) > 0
	})
}

func (s scanner) scan(file string) (source *Source, problems diag.List) {
	source = &Source{TSConfig: s.nearest(file, "tsconfig.json", "jsconfig.json"), PackageJSON: s.nearest(file, "package.json")}
	contents, readErr := s.tree.ReadFile(file)
	if errors.Is(readErr, fs.ErrNotExist) || !s.compiler.Handles(file) {
		return source, nil
	}
	settings, err := s.resolvers[0].Settings(file)
	if err := errors.Join(readErr, err); err != nil {
		problems = append(problems, diag.From(err, diag.Location{File: file}))
	}
	settings.VerbatimModuleSyntax = true // It keeps an import whose names are only used as types.
	o := s.compiler.Compile(compile.Input{Path: file, Contents: contents, Settings: settings})
	if o.Failed() && !resolve.IsDeclaration(file) {
		problems = append(problems, o.Diagnostics(file)...)
	}
	for _, record := range o.Imports {
		switch specifier := o.Text(record.Specifier); {
		case record.Flags&object.Helpers != 0:
		case record.Flags&object.Glob != 0:
			matches, _ := s.resolvers[0].Glob(file, specifier)
			for _, match := range matches {
				source.Imports = append(source.Imports, Import{Specifier: specifier, File: match.Path})
			}
		default:
			found, known := s.meanings(file, specifier, record.Kind)
			if !known && record.Flags&object.Optional == 0 && record.Kind != object.URL {
				found = []Import{{Specifier: specifier}}
			}
			source.Imports = append(source.Imports, found...)
		}
	}
	if strings.Contains(path.Ext(file), "ts") {
		for _, match := range typeImport().FindAllSubmatch(contents, -1) {
			found, _ := s.meanings(file, string(match[1]), object.Static)
			source.Imports = append(source.Imports, found...)
		}
	}
	return source, problems
}

// meanings returns what an import needs, and whether it is understood. A URL or a built-in needs nothing.
func (s scanner) meanings(importer, specifier string, kind object.ImportKind) (found []Import, known bool) {
	bare := strings.TrimSuffix(specifier, ".js")
	for _, spelling := range []string{specifier, bare + ".d.ts", bare + "/index.d.ts"} {
		for _, file := range s.files(importer, spelling, kind) {
			found = append(found, Import{Specifier: specifier, File: file})
		}
		if len(found) > 0 {
			return found, true
		}
	}
	result, err := s.resolvers[0].Resolve(importer, specifier, kind)
	if err == nil && result.Kind != resolve.Builtin {
		return nil, true
	}
	if kind == object.StyleImport || kind == object.URL {
		specifier = strings.TrimPrefix(specifier, "~")
	}
	name, _ := resolve.SplitPackage(specifier)
	types := "@types/" + strings.Replace(strings.TrimPrefix(name, "@"), "/", "__", 1)
	if err == nil {
		types = "@types/node"
	}
	for _, each := range []string{name, types} {
		if member, declared := s.declares(importer, each); declared {
			found = append(found, Import{Specifier: specifier, Package: each, Member: member})
		}
	}
	if len(found) == 0 && err != nil && kind != object.URL && s.hasOnlyLockFile(importer) && packageName().MatchString(name) {
		found = []Import{{Specifier: specifier, Package: name}}
	}
	return found, len(found) > 0 || err == nil
}

var packageName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(@\w[\w.-]*/)?\w[\w.-]*$`) })

// files returns the files of the repository that an import can mean.
func (s scanner) files(importer, specifier string, kind object.ImportKind) (files []string) {
	for _, resolver := range s.resolvers {
		if result, err := resolver.Resolve(importer, specifier, kind); err == nil && result.Kind == resolve.File && !slices.Contains(files, result.Path) {
			files = append(files, result.Path)
		}
	}
	return files
}
