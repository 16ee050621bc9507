package devlink

import (
	"fmt"
	"slices"
	"strings"

	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/resolve"
	"rules_jsld/toolchain/spell"
)

// scope is the variable through which a module's code reaches the runtime: what contextOf in runtime/hot returns.
const scope = "$jsld"

// bindImports lists the modules that one needs, and decides the expression for each of its imports.
func (u *unit) bindImports(from *graph.Module, m *module, d *definition) {
	o := from.Object
	// Named imports are read from a plain object, which is faster than a namespace.
	readers := slices.Repeat([]string{".view("}, len(o.Imports))
	for _, symbol := range o.Symbols {
		if symbol.Kind == object.Namespace {
			readers[symbol.Import] = ".namespace("
		}
	}
	request := func(record *object.Import, specifier string, to *graph.Module) string {
		// A browser can import an external ahead of time, but not find out then whether it is missing.
		absent := !runs(to) || record.Kind == object.Require && to.Kind == resolve.External && record.Flags&object.Optional != 0
		switch {
		case absent && record.Kind == object.Dynamic:
			return "(async () => " + scope + ".notFound(" + spell.Quote(specifier) + "))()"
		case absent:
			return scope + ".notFound(" + spell.Quote(specifier) + ")"
		case record.Kind == object.Dynamic:
			d.Loads = append(d.Loads, idOf(to))
			asNode := d.AsNode || o.Kind == object.CommonJS && o.Flags&object.TypeScript == 0
			return fmt.Sprintf("%s.import(%s, %t)", scope, spell.Quote(idOf(to)), asNode)
		case record.Kind == object.RequireResolve:
			return "(" + spell.Quote(to.Path) + ")"
		}
		d.Requires = append(d.Requires, idOf(to))
		return scope + ".require(" + spell.Quote(idOf(to)) + ")"
	}

	m.requests = make([]string, len(from.Targets))
	for i, target := range from.Targets {
		record, to := &o.Imports[i], target.Module
		switch specifier := o.Text(record.Specifier); {
		case record.Flags&object.Helpers != 0:
			d.Imports, m.requests[i] = append(d.Imports, helpersID), scope+".view("+spell.Quote(helpersID)+")"
		case record.Flags&object.Glob != 0:
			var choices []string
			for _, match := range target.Matches {
				choices = append(choices, spell.Quote(match.Specifier)+": () => "+request(record, match.Specifier, match.Module))
			}
			m.requests[i] = fmt.Sprintf("%s.choose({ %s }, %t)", scope, strings.Join(choices, ", "), record.Kind == object.Dynamic)
		case record.Kind == object.Static && runs(to):
			d.Imports, m.requests[i] = append(d.Imports, idOf(to)), scope+readers[i]+spell.Quote(idOf(to))+")"
			if record.Flags&object.Star != 0 {
				d.Stars = append(d.Stars, idOf(to))
			}
		case record.Kind == object.Static || record.Kind == object.StyleImport || o.Kind == object.CSS:
		case record.Kind == object.URL || record.Kind == object.Worker:
			if target.Path != "" {
				specifier = u.url(workerName(target.Path)) + target.Suffix
			} else if to != nil && to.Kind == resolve.File {
				specifier = u.copy(&m.copies, to) + target.Suffix
			}
			m.requests[i] = "new URL(" + spell.Quote(specifier) + ", " + scope + ".meta.url)"
		default:
			m.requests[i] = request(record, specifier, to)
		}
	}
}

// replacement is code that stands for a global and some of its members.
type replacement struct {
	code  string
	steps int
}

// bindGlobals finds the free names that the link gives a meaning.
func (u *unit) bindGlobals(m *module, d *definition, from *graph.Module) {
	o, usesHot := m.Object, false
	for i := range o.Refs {
		ref := &o.Refs[i]
		if ref.Kind != object.GlobalRef {
			continue
		}
		usesHot = usesHot || slices.Contains(hotNames, o.Path(ref, 0)) || slices.Contains(hotNames, o.Path(ref, 1)) || o.Text(ref.Members) == "import.meta"
		if r := u.replace(m, ref); r.code != "" {
			if m.globals == nil {
				m.globals = map[uint32]replacement{}
			}
			m.globals[uint32(i)] = r
		}
	}
	// accept() names modules as their importer does. CommonJS reaches it through its own module variable.
	if usesHot || o.Kind == object.CommonJS && !project.IsPackaged(m.Path) {
		d.Specifiers = map[string]string{}
		for i, target := range from.Targets {
			if runs(target.Module) {
				d.Specifiers[o.Text(o.Imports[i].Specifier)] = idOf(target.Module)
			}
		}
	}
}

// The compiler spells module.hot with a $ where module would otherwise be CommonJS's.
var hotNames = []string{"import.meta.hot", "import.meta.webpackHot", "module.hot", "module$hot"}

func (u *unit) replace(m *module, ref *object.Ref) replacement {
	o := m.Object
	for steps := int(ref.Steps); steps >= 0; steps-- {
		if code := u.Define(o.Path(ref, steps)); code != "" && ref.Reads(steps) {
			return replacement{code, steps}
		}
	}
	switch name := o.Path(ref, 0); {
	case name == "import.meta":
		return replacement{code: scope + ".meta"}
	case ref.Steps > 0 && o.Path(ref, 1) == "module.hot":
		return replacement{scope + ".meta.webpackHot", 1}
	case name == "module$hot":
		return replacement{code: scope + ".meta.webpackHot"}
	case link.IsSetting(name):
		return replacement{code: scope + ".settings." + name}
	case link.LooksForAMD(&m.Module, name, ref):
		return replacement{code: "void 0"}
	case object.NamesHostRequire(name, ref):
		return replacement{code: "globalThis.require"}
	case ref.Reads(1) && o.Path(ref, 1) == "require.cache":
		return replacement{scope + ".requireCache", 1}
	case name == "require" && isCommonJS(o) && ref.Reads(0):
		return replacement{code: scope + ".notFound"}
	}
	return replacement{}
}
