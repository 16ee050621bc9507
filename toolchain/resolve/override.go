package resolve

import (
	"path"
	"slices"
	"strings"
)

// alias applies the longest alias that is the specifier, or a run of its leading names.
func (r *Resolver) alias(specifier string) (string, bool) {
	if len(r.config.Alias) == 0 {
		return "", false
	}
	for end := len(specifier); end > 0; end = strings.LastIndexByte(specifier[:end], '/') {
		if target, found := r.config.Alias[specifier[:end]]; found {
			if end < len(specifier) {
				target = strings.TrimSuffix(target, "/")
			}
			return target + specifier[end:], true
		}
	}
	return "", false
}

// Aliased reports whether an alias replaces the specifier.
func (r *Resolver) Aliased(specifier string) bool {
	_, aliased := r.alias(specifier)
	return aliased
}

// externals is what to leave out of the bundle.
type externals struct {
	specifiers []wildcard
	paths      []wildcard // from the root
}

func newExternals(patterns []string) (e externals) {
	for _, pattern := range patterns {
		e.specifiers = append(e.specifiers, newWildcard(pattern))
		switch {
		case isRelative(pattern):
			e.paths = append(e.paths, newWildcard(path.Clean(pattern)))
		case !strings.Contains(pattern, "*"):
			e.specifiers = append(e.specifiers, newWildcard(pattern+"/*"))
			if isBuiltin(pattern) {
				name := strings.TrimPrefix(pattern, "node:")
				e.specifiers = append(e.specifiers, newWildcard(name), newWildcard("node:"+name))
			}
		}
	}
	return e
}

func (e externals) matchSpecifier(specifier string) bool { return matchAny(e.specifiers, specifier) }

// matchPath reports whether the file that was found, or the path that was asked for, is external.
func (e externals) matchPath(from *folder, specifier string, result Result) bool {
	return len(e.paths) > 0 && (result.Kind == File && result.Path != "" && matchAny(e.paths, result.Path) ||
		isRelative(specifier) && matchAny(e.paths, path.Join(from.path, specifier)))
}

// wildcard is the pieces of a pattern between its stars. A star matches any text, slashes too.
type wildcard []string

func newWildcard(pattern string) wildcard { return strings.Split(pattern, "*") }

func (w wildcard) match(text string) bool {
	rest, ok := strings.CutPrefix(text, w[0])
	if !ok || len(w) == 1 {
		return ok && rest == ""
	}
	for _, piece := range w[1 : len(w)-1] {
		if _, rest, ok = strings.Cut(rest, piece); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, w[len(w)-1])
}

func matchAny(patterns []wildcard, text string) bool {
	return slices.ContainsFunc(patterns, func(w wildcard) bool { return w.match(text) })
}
