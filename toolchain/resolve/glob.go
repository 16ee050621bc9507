package resolve

import (
	"maps"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
)

// Match is one value that a computed specifier may take, and what it means.
type Match struct {
	Specifier string
	Result
}

// Glob returns the specifiers that fit a relative pattern such as "./locales/*.json", sorted.
// A * matches any text, slashes too. It skips node_modules and names that start with a dot.
func (r *Resolver) Glob(importer, pattern string) ([]Match, error) {
	fits := newWildcard(pattern)
	prefix := fits[0][:strings.LastIndexByte(fits[0], '/')+1]
	if !isRelative(prefix) {
		return nil, notFound("cannot tell which files %q may name", pattern).
			WithHint(`Start the path with "./" or "../".`)
	}
	q := request{importer, r.folderOf(importer), r.modes[object.Dynamic]}
	specifiers := map[string]bool{}
	r.eachFile(r.walk(q.from, path.Clean(prefix), 0), prefix, nil, func(file string) {
		for _, specifier := range waysToName(file, path.Ext(pattern) == "") {
			if fits.match(specifier) {
				specifiers[specifier] = true
			}
		}
	})
	var matches []Match
	for _, specifier := range slices.Sorted(maps.Keys(specifiers)) {
		result, err := r.finish(r.relative(q, specifier))
		if r.externals.matchSpecifier(specifier) || r.externals.matchPath(q.from, specifier, result) {
			result, err = Result{Path: specifier, Kind: External}, nil
		}
		if err != nil {
			return nil, err
		}
		matches = append(matches, Match{specifier, result})
	}
	return matches, nil
}

// eachFile visits the files under f, in any order. open has the folders that led there, which a
// link may lead back to.
func (r *Resolver) eachFile(f *folder, prefix string, open []*folder, visit func(string)) {
	if f == nil || slices.Contains(open, f) {
		return
	}
	entries, _ := f.list()
	r.seek(f, "", "")
	for name, e := range entries {
		if name == "node_modules" || name[0] == '.' || IsDeclaration(name) {
			continue
		}
		switch e = r.follow(e, 0); {
		case e == nil:
		case e.folder != nil:
			r.eachFile(e.folder, prefix+name+"/", append(open, f), visit)
		default:
			visit(prefix + name)
		}
	}
}

// waysToName returns the specifiers that reach a file: short ones, or else those with an extension.
func waysToName(file string, short bool) []string {
	names := []string{file}
	extension := path.Ext(file)
	stem := strings.TrimSuffix(file, extension)
	switch {
	case !short:
		for compiled, sources := range typeScriptSources {
			if slices.Contains(sources, extension) {
				names = append(names, stem+compiled)
			}
		}
	case slices.Contains(sourceExtensions, extension):
		names = append(names, stem)
		if dir, isIndex := strings.CutSuffix(stem, "/index"); isIndex {
			names = append(names, dir)
		}
	}
	return names
}
