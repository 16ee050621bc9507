package devlink

import (
	"cmp"
	"slices"

	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// source is all that a module's code is spliced from. Its map is made from it again, if a browser asks.
type source struct {
	graph.Module
	requests []string // by import: an expression, or nothing if the module is left out
	globals  map[uint32]replacement
	address  string // of a copied file
	global   string // the variable that holds an external
}

// writer splices one module.
type writer struct {
	*source
	*link.Splicer
	names, imports []string
}

var keywords = map[object.PartKind]string{object.VarDecl: "var ", object.LetDecl: "let ", object.ConstDecl: "const "}

// splice writes a module's function. An ES module's is a generator, whose first step exports its
// variables and whose second runs it, so that modules in a cycle can call each other's functions.
func (s *source) splice(mapped bool) *link.Splicer {
	o := s.Object
	w := writer{source: s, Splicer: link.NewSplicer(mapped)}
	w.names, w.imports = chooseNames(o, s.requests)
	// Direct eval looks imports up by name, and only a with statement can keep those live.
	pins := slices.ContainsFunc(o.Symbols, isPinnedImport)
	if pins {
		w.Write("(function (", scope, ") { with (", scope, ".pinned) return ")
	}
	if isCommonJS(o) {
		w.openCommonJS()
	} else {
		w.openModule()
	}
	for i := range o.Parts {
		part := &o.Parts[i]
		if part.Kind == object.Markup {
			continue
		}
		w.Part(&s.Module, i, func(ref uint32, step int) string {
			if ref == object.None {
				return keywords[part.Kind]
			}
			return w.fill(ref, step)
		})
		if part.Flags&object.Terminated == 0 {
			w.Write(";")
		}
		if w.Write("\n"); part.Kind == object.ClassDecl {
			w.restoreName(part)
		}
	}
	if w.Write("})"); pins {
		w.Write(".apply(this, arguments) })")
	}
	return w.Splicer
}

func isPinnedImport(s object.Symbol) bool { return s.Kind.IsImport() && s.Flags&object.Pinned != 0 }

func (w *writer) openCommonJS() {
	w.Write("(function (", scope)
	for i, symbol := range w.Object.Symbols[:min(2, len(w.Object.Symbols))] {
		if symbol.Kind == object.ExportsObject || symbol.Kind == object.ModuleObject {
			w.Write(", ", w.names[i])
		}
	}
	if w.Write(") {\n"); w.Object.Flags&object.Strict != 0 {
		w.Write("\"use strict\";\n")
	}
	if w.global != "" {
		w.Write("arguments[2].exports = globalThis", spell.Dots(w.global))
	}
	w.prepare()
}

func (w *writer) openModule() {
	o := w.Object
	if w.Write("("); o.Flags&object.TopLevelAwait != 0 {
		w.Write("async ")
	}
	w.Write("function* (", scope, ") {\n\"use strict\";\n")
	w.prepare()
	w.Write(scope, ".export({")
	for _, export := range o.Exports {
		if symbol := &o.Symbols[export.Symbol]; !symbol.Kind.IsImport() || w.imports[symbol.Import] != "" {
			w.Write(" ", spell.Key(o.Text(export.Name)), ": () => ", w.value(export.Symbol), ",")
		}
	}
	if w.address != "" {
		w.Write(" default: () => new URL(", spell.Quote(w.address), ", ", scope, ".meta.url).href")
	}
	w.Write(" });\nyield;\n")
}

// prepare declares the imports, and names the hoisted functions.
func (w *writer) prepare() {
	for i, name := range w.imports {
		if name != "" {
			w.Write("const ", name, " = ", w.requests[i], ";\n")
		}
	}
	for i, symbol := range w.Object.Symbols {
		if isPinnedImport(symbol) {
			w.Write(scope, ".pin(", spell.Quote(w.names[i]), ", () => ", w.value(uint32(i)), ");\n")
		}
	}
	for i := range w.Object.Parts {
		if part := &w.Object.Parts[i]; part.Kind == object.FunctionDecl {
			w.restoreName(part)
		}
	}
}

// value is the expression that reads a symbol.
func (w *writer) value(index uint32) string {
	symbol := &w.Object.Symbols[index]
	switch {
	case !symbol.Kind.IsImport():
		return w.names[index]
	case symbol.Kind == object.Namespace:
		return cmp.Or(w.imports[symbol.Import], "({})")
	}
	return cmp.Or(w.imports[symbol.Import], "({})") + spell.Dot(w.Object.Text(symbol.Value))
}

// fill gives the text for one hole of a reference: its root, or one of the members after that.
func (w *writer) fill(index uint32, step int) string {
	o := w.Object
	ref, replaced := &o.Refs[index], w.globals[index]
	var text string
	switch {
	case ref.Kind >= object.NameOpen:
		return w.keepName(ref)
	case step < replaced.steps:
		return ""
	case step > replaced.steps:
		text = o.Step(ref, step-1)
	case ref.Kind == object.ImportRef:
		text = w.requests[ref.Index]
	case ref.Kind == object.GlobalRef:
		text = cmp.Or(replaced.code, o.Path(ref, 0))
	case ref.Role == object.Call && ref.Steps == 0 && o.Symbols[ref.Index].Kind == object.Imported:
		text = "(0, " + w.value(ref.Index) + ")" // Otherwise the namespace would be its this.
	default:
		text = w.value(ref.Index)
	}
	if step < int(ref.Steps) {
		text += "."
	}
	return text
}

// lostName returns the .name that a symbol gives its value in the source, if its variable has another.
func (w *writer) lostName(index uint32) string {
	symbol := &w.Object.Symbols[index]
	name := w.Object.Text(symbol.Name)
	if symbol.Flags&object.Default != 0 {
		name = "default"
	}
	if symbol.Flags&object.NamesValue == 0 || name == w.names[index] {
		return ""
	}
	return name
}

func setName(value, name string) string {
	return scope + ".setName(" + value + ", " + spell.Quote(name) + ");"
}

// restoreName gives a declared function or class the .name that it has in the source.
func (w *writer) restoreName(part *object.Part) {
	symbol := w.Object.Numbers[part.Declares.Start]
	if name := w.lostName(symbol); name != "" {
		w.Write(setName(w.names[symbol], name), "\n")
	}
}

// keepName fills the holes around a function or class that takes its .name from a variable.
func (w *writer) keepName(ref *object.Ref) string {
	switch name := w.lostName(ref.Index); {
	case name == "":
	case ref.Kind == object.NameOpen:
		return "{ " + spell.Key(name) + ": "
	case ref.Kind == object.NameClose:
		return " }" + spell.Dot(name)
	case ref.Role == object.Write:
		return "static { " + setName("this", name) + " }"
	}
	return ""
}
