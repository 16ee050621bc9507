// Package resolve finds the file that an import means, as Node and TypeScript do.
// docs/resolution.md describes the rules.
//
// Every path is clean, slash-separated and relative to the root of an FS. A Resolver reads each
// folder and configuration file once and never again, so a changed tree needs a new Resolver.
package resolve

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/project"
)

// Config says how to resolve. The hooks are optional, and must be safe for concurrent use.
type Config struct {
	options.Resolve
	Platform string // node, or else browser

	// Package returns the folder of the package that a file means by a name. It is asked before
	// node_modules is searched. It takes the file, since two targets may share a folder.
	Package func(importer, name string) (dir string, ok bool)
	// MissingPackage returns the remedy for a package that is not found.
	MissingPackage func(importer, name string) string
	// MissingFile is how to supply a file that is not found, if it takes more than creating it.
	MissingFile string
	// TSConfig returns the path of the tsconfig for a file, or "" for none. It replaces the search
	// for the nearest one.
	TSConfig func(file string) string
	// Sought is told each name that is looked for in a folder, or "" if all its names matter. No other
	// file's coming or going can change a result.
	Sought func(dir, name string)
}

// Kind says what an import turned out to be.
type Kind uint8

// The kinds of result.
const (
	File     Kind = iota // Path is its real path
	External             // Path is the specifier to print
	Builtin              // one of Node's modules; Path starts with node:
	Empty                // a browser field set it to false; Path is the file or package it replaces
)

// Result is what an import means.
type Result struct {
	Path          string
	Kind          Kind
	NoSideEffects bool   // its package says that it can be dropped if its exports are unused
	Suffix        string // a ?query or #hash that was cut off the specifier
}

// Resolver resolves imports. It is safe for concurrent use.
type Resolver struct {
	fs           FS
	config       Config
	modes        map[object.ImportKind]*mode
	externals    externals
	browserField bool // the object form of "browser" applies

	root      *folder
	folders   memo[string, *folder]
	tsconfigs memo[string, *project.TSConfig]
}

// New returns a Resolver over a file system.
func New(fs FS, config Config) *Resolver {
	r := &Resolver{fs: fs, config: config, modes: modes(config), externals: newExternals(config.External)}
	r.root = &folder{fs: fs, path: "."}
	r.browserField = slices.Contains(r.modes[object.Static].mainFields, "browser")
	return r
}

// request is an import on its way to being resolved.
type request struct {
	importer string
	from     *folder
	mode     *mode
}

// found is a file, or else a result of another kind.
type found struct {
	file  *entry
	other Result
}

// Resolve returns what a specifier in the file at importer means. Its error is a diag.Diagnostic,
// which has a location only if a configuration file is at fault.
func (r *Resolver) Resolve(importer, specifier string, kind object.ImportKind) (Result, error) {
	q := request{importer, r.folderOf(importer), r.modes[kind]}
	if r.externals.matchSpecifier(specifier) || isURL(specifier) {
		return Result{Path: specifier, Kind: External}, nil
	}
	if q.mode.url && (strings.HasPrefix(specifier, "/") || kind == object.URL && strings.HasPrefix(specifier, "#")) {
		return r.siteURL(q, specifier, kind)
	}
	name := specifier
	if target, aliased := r.alias(specifier); aliased {
		if name = target; r.externals.matchSpecifier(name) || isURL(name) {
			return Result{Path: name, Kind: External}, nil
		}
		if isRelative(name) {
			q.from = r.root
		}
	}
	result, err := r.spellings(q, name)
	switch {
	case r.externals.matchPath(q.from, name, result):
		return Result{Path: specifier, Kind: External}, nil
	case name != specifier && IsNotFound(err):
		return Result{}, aliasError(err, specifier, name)
	}
	return result, err
}

// Entry returns the entry point at a path from the root. Aliases, externals and browser fields do
// not apply to it.
func (r *Resolver) Entry(file string) (Result, error) {
	if path.IsAbs(file) {
		return Result{}, notFound("the entry point %q has an absolute path", path.Base(file)).
			WithHint("Give its path relative to the project.")
	}
	m := r.modes[object.Static]
	e, err := r.probe(r.root, file, m)
	if err != nil {
		return Result{}, err
	}
	if e == nil {
		return Result{}, notFound("cannot find the entry point %q", file).WithHint("%s", r.explain(r.root, file, m))
	}
	return r.describe(e)
}

// siteURL resolves a URL that starts with / or #. Only a page tells where the site's root is. What
// is not found there is left for the server to provide, unless it is a script to bundle.
func (r *Resolver) siteURL(q request, specifier string, kind object.ImportKind) (Result, error) {
	if extension := path.Ext(q.importer); specifier[0] == '/' && (extension == ".html" || extension == ".htm") {
		if result, err := r.spellings(q, "."+specifier); kind == object.Entry || !IsNotFound(err) {
			return result, err
		}
	}
	return Result{Path: specifier, Kind: External}, nil
}

// spellings tries a specifier whole, since a file's name may hold ? or #, and then without its suffix.
func (r *Resolver) spellings(q request, specifier string) (Result, error) {
	result, err := r.unescaped(q, specifier)
	if IsNotFound(err) && specifier != "" {
		if cut := 1 + strings.IndexAny(specifier[1:], "?#"); cut > 0 {
			if result, err = r.unescaped(q, specifier[:cut]); err == nil {
				result.Suffix = specifier[cut:]
			}
		}
	}
	return result, err
}

// unescaped tries a specifier as a URL, as Node's import does, and then as a plain path.
func (r *Resolver) unescaped(q request, specifier string) (Result, error) {
	if !q.mode.require {
		if plain, ok := unescape(specifier); ok && plain != specifier {
			if result, err := r.finish(r.find(q, plain)); !IsNotFound(err) {
				return result, err
			}
		}
	}
	return r.finish(r.find(q, specifier))
}

// find chooses the rules for a specifier by its form.
func (r *Resolver) find(q request, specifier string) (found, error) {
	switch {
	case specifier == "":
		return found{}, notFound("the import path is empty").WithHint("Name a file or a package.")
	case isRelative(specifier):
		return r.relative(q, specifier)
	case specifier[0] == '/' || strings.HasPrefix(specifier, "file:"):
		return found{}, notFound("cannot import an absolute path").
			WithHint("Write it relative to this file, or list it in external to leave it as it is.")
	case !q.mode.url:
		return r.bare(q, specifier)
	}
	near, nearErr := r.relative(q, specifier)
	if !IsNotFound(nearErr) {
		return near, nearErr
	}
	// Style sheets written for webpack mark a package with ~.
	name := strings.TrimPrefix(specifier, "~")
	if strings.HasPrefix(name, "/") {
		name = specifier
	}
	far, err := r.bare(q, name)
	if packageName, _ := SplitPackage(name); IsNotFound(err) && name == specifier && !r.hasPackage(q, packageName) {
		err = nearErr
	}
	return far, err
}

func (r *Resolver) relative(q request, specifier string) (found, error) {
	file, err := r.probe(q.from, specifier, q.mode)
	if file != nil || err != nil {
		return found{file: file}, err
	}
	// A package may publish only the replacement of a file.
	if f, replaced, err := r.replaceFile(q.from, path.Join(q.from.path, specifier)); replaced || err != nil {
		return f, err
	}
	return found{}, notFound("cannot find %q", specifier).WithHint("%s", r.explain(q.from, specifier, q.mode))
}

// bare resolves a specifier that is not a path.
func (r *Resolver) bare(q request, specifier string) (found, error) {
	if f, replaced, err := r.replaceModule(q, specifier); replaced || err != nil {
		return f, err
	}
	if r.config.Platform != "node" || !isBuiltin(specifier) {
		if file, err := r.viaTSConfig(q, specifier); file != nil || err != nil {
			return found{file: file}, err
		}
	}
	if specifier[0] == '#' {
		return r.viaImports(q, specifier)
	}
	f, err := r.module(q, specifier)
	if IsNotFound(err) {
		err = r.mentionPaths(q, specifier, err)
	}
	return f, err
}

// finish applies the browser field of the package that a file is in, and describes the outcome.
func (r *Resolver) finish(f found, err error) (Result, error) {
	if err == nil && f.file != nil {
		if replacement, replaced, failure := r.replaceFile(f.file.in, f.file.path); replaced || failure != nil {
			f, err = replacement, failure
		}
	}
	if err != nil || f.file == nil {
		return f.other, err
	}
	return r.describe(f.file)
}

func (r *Resolver) describe(file *entry) (Result, error) {
	p, err := r.scope(file.in)
	if err != nil {
		return Result{}, err
	}
	return Result{Path: file.path, NoSideEffects: p.noSideEffects(file.path)}, nil
}

func isRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// isURL reports whether the host that runs the bundle, and not a file, provides what is named.
func isURL(specifier string) bool {
	if scheme, _, found := strings.Cut(specifier, ":"); found {
		switch strings.ToLower(scheme) {
		case "http", "https", "data", "blob", "about", "mailto", "tel":
			return true
		}
	}
	return strings.HasPrefix(specifier, "//")
}

// unescape decodes percent escapes. As in Node, they may not spell a separator.
func unescape(text string) (string, bool) {
	if !strings.Contains(text, "%") {
		return text, true
	}
	plain, err := url.PathUnescape(text)
	lower := strings.ToLower(text)
	return plain, err == nil && !strings.Contains(lower, "%2f") && !strings.Contains(lower, "%5c")
}
