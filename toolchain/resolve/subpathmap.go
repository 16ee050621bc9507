package resolve

import (
	"cmp"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/project"
)

// subpathMap is the "exports" or "imports" of a package.json. It maps text to text, by the
// algorithm in Node's documentation, and knows nothing of files.
type subpathMap struct {
	exact    map[string]project.Value
	patterns []subpathPattern // most specific first
	imports  bool             // a target may name a package
}

type subpathPattern struct {
	prefix, suffix string
	target         project.Value
}

func newExportsMap(exports project.Value) (*subpathMap, error) {
	m := &subpathMap{exact: map[string]project.Value{}}
	var subpaths, conditions bool
	for key, target := range exports.Members() {
		if strings.HasPrefix(key, ".") {
			subpaths = true
			m.add(key, target)
		} else {
			conditions = true
		}
		if subpaths && conditions {
			return nil, diag.Errorf(target.Location(), `"exports" mixes subpaths and conditions`).
				WithHint(`Start every key with ".", and move the conditions under the key ".".`)
		}
	}
	if !subpaths {
		m.exact["."] = exports
	}
	return m.sorted(), nil
}

func newImportsMap(imports project.Value) *subpathMap {
	m := &subpathMap{exact: map[string]project.Value{}, imports: true}
	for key, target := range imports.Members() {
		m.add(key, target)
	}
	return m.sorted()
}

func (m *subpathMap) add(key string, target project.Value) {
	switch prefix, suffix, wild := strings.Cut(key, "*"); {
	case !wild:
		m.exact[key] = target
	case !strings.Contains(suffix, "*"):
		m.patterns = append(m.patterns, subpathPattern{prefix, suffix, target})
	}
}

func (m *subpathMap) sorted() *subpathMap {
	slices.Reverse(m.patterns) // The last of two equal keys wins, as in JSON.parse.
	slices.SortStableFunc(m.patterns, func(a, b subpathPattern) int {
		return cmp.Or(len(b.prefix)-len(a.prefix), len(b.suffix)-len(a.suffix))
	})
	return m
}

// lookup returns the value for a subpath, and the text that its key's * stands for.
func (m *subpathMap) lookup(subpath string) (target project.Value, star string) {
	if target, found := m.exact[subpath]; found && !strings.HasSuffix(subpath, "/") {
		return target, ""
	}
	for _, p := range m.patterns {
		rest, starts := strings.CutPrefix(subpath, p.prefix)
		if star, ends := strings.CutSuffix(rest, p.suffix); starts && ends && star != "" {
			return p.target, star
		}
	}
	return project.Value{}, ""
}

// outcome is how choosing a target ended.
type outcome uint8

const (
	unmatched outcome = iota // no condition applies, so the next one is tried
	hidden                   // null
	invalid                  // not a path inside the package
	chosen
)

// choose returns the target that the conditions select, or the value at fault.
func (m *subpathMap) choose(value project.Value, conditions []string) (project.Value, outcome) {
	switch value.Kind() {
	case project.Missing, project.Null:
		return value, hidden
	case project.String:
		if m.validTarget(value.Text()) {
			return value, chosen
		}
	case project.Object:
		for condition, inner := range value.Members() {
			if condition == "default" || slices.Contains(conditions, condition) {
				if target, how := m.choose(inner, conditions); how != unmatched {
					return target, how
				}
			}
		}
		return value, unmatched
	case project.Array:
		// An array passes over what is null or invalid. It does not look for files.
		last, lastHow, empty := value, unmatched, true
		for item := range value.Items() {
			empty = false
			switch target, how := m.choose(item, conditions); how {
			case chosen:
				return target, how
			case hidden, invalid:
				last, lastHow = target, how
			}
		}
		if empty {
			return value, hidden
		}
		return last, lastHow
	}
	return value, invalid
}

func (m *subpathMap) validTarget(target string) bool {
	if rest, relative := strings.CutPrefix(target, "./"); relative {
		return staysInside(rest)
	}
	isPackage := target != "" && !isRelative(target) && target[0] != '/' && !strings.Contains(target, ":")
	// Node takes "fs" and refuses "node:fs", but packages written for bundlers use both.
	return m.imports && (isPackage || isBuiltin(target))
}

// staysInside reports whether a path has none of the names that could lead out of a package.
func staysInside(relative string) bool {
	for name := range strings.FieldsFuncSeq(relative, func(c rune) bool { return c == '/' || c == '\\' }) {
		if plain, ok := unescape(name); ok {
			name = plain
		}
		if name == "." || name == ".." || strings.EqualFold(name, "node_modules") {
			return false
		}
	}
	return true
}

// resolve returns the path or package that a subpath maps to. Messages call it specifier.
func (m *subpathMap) resolve(file, specifier, subpath string, conditions []string) (string, error) {
	field := "exports"
	if m.imports {
		field = "imports"
	}
	value, star := m.lookup(subpath)
	switch target, how := m.choose(value, conditions); {
	case how == invalid:
		return "", diag.Errorf(target.Location(), "%q has an invalid target for %q", field, subpath).
			WithHint(`A path there must start with "./" and stay inside the package.`)
	case how == unmatched:
		return "", notFound("cannot find %q: no condition matches in the %q of %s", specifier, field, file).
			WithHint("It offers %s. This import matches %s. The conditions option adds more.",
				offered(value), strings.Join(conditions, ", "))
	case how == hidden || !staysInside(star):
		return "", notFound("cannot find %q: the %q of %s does not offer %q", specifier, field, file, subpath).
			WithHint("%s", m.suggest(subpath, conditions))
	case star == "":
		return target.Text(), nil
	default:
		return strings.ReplaceAll(target.Text(), "*", star), nil
	}
}
