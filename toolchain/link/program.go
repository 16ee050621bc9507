package link

import (
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/resolve"
)

// symbol numbers a top-level name across the whole program. The zero symbol is none.
type symbol int32

// form is the part that a module plays in the link.
type form uint8

const (
	esModule form = iota
	commonJS
	external
	interop // the ES module that stands for a CommonJS module or an external, and runs it
)

// module is a graph module, with its place in the program's numbering.
type module struct {
	*graph.Module
	id   int
	form form

	firstSymbol         symbol
	firstPart, firstRef int

	imports []*module // by import: what a static import of it evaluates, or nil
	wraps   *module   // of an interop
	interop *module   // of a module that has one
	pinned  []uint32  // the symbols that direct eval may look up
	cycle   int       // shared by the modules that import or require each other; 0 if none do
}

// program is the modules of one link, and all their symbols.
type program struct {
	opts       options.Bundle
	modules    []*module
	runtime    *module
	owners     []*module // by symbol
	partSum    int
	refSum     int
	problems   diag.List
	terminator string // of a statement

	firstGenerated symbol
	generated      []*generated
	generatedIDs   map[generatedKey]symbol
	externals      map[string]*module
}

func newProgram(opts options.Bundle, g *graph.Graph, runtime *object.Object) *program {
	p := &program{opts: opts, owners: []*module{nil}, generatedIDs: map[generatedKey]symbol{}, externals: map[string]*module{}}
	p.terminator = p.spaced(";\n")
	symbols, hasScripts := len(runtime.Symbols), false
	for _, m := range g.Modules {
		symbols, hasScripts = symbols+len(m.Object.Symbols), hasScripts || m.Object.Flags&object.Script != 0
	}
	p.owners = slices.Grow(p.owners, symbols*9/8) // The link makes some more.
	for _, m := range g.Modules {
		p.add(m)
	}
	p.runtime = p.add(&graph.Module{Result: resolve.Result{Path: "runtime"}, Object: runtime})
	p.firstGenerated = symbol(len(p.owners))

	if hasScripts {
		for _, m := range p.modules {
			p.noteScriptUses(m)
		}
	}
	for _, m := range p.modules {
		m.imports = make([]*module, len(m.Targets))
		for i := range m.Targets {
			if m.Object.Imports[i].Kind == object.Static {
				m.imports[i] = p.asESM(p.target(m, uint32(i)))
			}
		}
	}
	findCycles(p)
	return p
}

func (p *program) add(from *graph.Module) *module {
	m := &module{Module: from, id: len(p.modules), firstSymbol: symbol(len(p.owners)), firstPart: p.partSum, firstRef: p.refSum}
	switch {
	case from.Kind == resolve.External || from.Kind == resolve.Builtin:
		m.form, p.externals[from.Path] = external, m
	case from.Object.Kind == object.CommonJS:
		m.form = commonJS
	}
	for i := range from.Object.Symbols {
		if p.owners = append(p.owners, m); from.Object.Symbols[i].Flags&object.Pinned != 0 {
			m.pinned = append(m.pinned, uint32(i))
		}
	}
	p.partSum += len(from.Object.Parts)
	p.refSum += len(from.Object.Refs)
	p.modules = append(p.modules, m)
	return m
}

// noteScriptUses makes a file without module syntax CommonJS, as Node would, where that can be seen.
// Otherwise it stays plain hoisted code.
func (p *program) noteScriptUses(m *module) {
	note := func(to *module) {
		if to != nil && to.Object.Flags&object.Script != 0 {
			to.form = commonJS
		}
	}
	const strictAnyway = object.Strict | object.TypeScript | object.NodeESM | object.TopLevelAwait
	if p.opts.Format != "esm" && m.Object.Flags&strictAnyway == 0 && len(m.Object.Parts) > 0 {
		note(m) // These formats keep sloppy mode.
	}
	for i := range m.Targets {
		if kind := m.Object.Imports[i].Kind; kind == object.Require || kind == object.Dynamic {
			for _, to := range p.targets(m, uint32(i)) {
				note(to)
			}
		}
	}
	for i := range m.Object.Symbols {
		if s := &m.Object.Symbols[i]; m.Targets != nil && (s.Kind == object.Namespace || s.Kind == object.Imported && m.Object.Text(s.Value) == "default") {
			note(p.target(m, s.Import))
		}
	}
}

// target returns the module that an import names, or nil.
func (p *program) target(m *module, index uint32) *module {
	if m.Object.Imports[index].Flags&object.Helpers != 0 {
		return p.runtime
	}
	if m.Targets == nil || m.Targets[index].Module == nil {
		return nil
	}
	return p.modules[m.Targets[index].Module.Index]
}

// targets returns every module that an import can name.
func (p *program) targets(m *module, index uint32) (list []*module) {
	if to := p.target(m, index); to != nil {
		return []*module{to}
	}
	for _, match := range m.Targets[index].Matches {
		list = append(list, p.modules[match.Module.Index])
	}
	return list
}

// asESM returns what an ES module gets when it imports m. Only ES output can import an external as it is.
func (p *program) asESM(m *module) *module {
	if m == nil || m.form == esModule || m.form == external && p.opts.Format == "esm" {
		return m
	}
	if m.interop == nil {
		result := resolve.Result{Path: m.Path, NoSideEffects: m.NoSideEffects || m.Kind == resolve.Builtin}
		m.interop = p.add(&graph.Module{Result: result, Object: graph.Empty})
		m.interop.form, m.interop.wraps, m.interop.cycle = interop, m, m.cycle
	}
	return m.interop
}

// builtin returns one of Node's modules, for generated code to use.
func (p *program) builtin(name string) *module {
	if m := p.externals[name]; m != nil {
		return m
	}
	// It has no code, so it needs no place in the passes' tables.
	m := &module{Module: &graph.Module{Result: resolve.Result{Path: name, Kind: resolve.Builtin}, Object: graph.Empty}, id: -1, form: external}
	p.externals[name] = m
	return m
}

func byID(a, b *module) int { return a.id - b.id }

func (m *module) symbol(index uint32) symbol { return m.firstSymbol + symbol(index) }

func (m *module) has(flag object.Flags) bool { return m.Object.Flags&flag != 0 }

// declared returns the object's record of a symbol, or nil if the link made the symbol.
func (p *program) declared(s symbol) *object.Symbol {
	if s >= p.firstGenerated || s == 0 {
		return nil
	}
	return &p.owners[s].Object.Symbols[s-p.owners[s].firstSymbol]
}

// flags returns a symbol's flags, which a generated symbol lacks.
func (p *program) flags(s symbol) object.SymbolFlags {
	if declared := p.declared(s); declared != nil {
		return declared.Flags
	}
	return 0
}

// nameOf returns the name that a symbol would like to have.
func (p *program) nameOf(s symbol) string {
	if declared := p.declared(s); declared != nil {
		return p.owners[s].Object.Text(declared.Name)
	}
	return p.generated[s-p.firstGenerated].name
}

// helper returns one of the runtime's exports.
func (p *program) helper(name string) symbol {
	export, found := p.runtime.Object.Export(name)
	if !found {
		panic("the runtime has no " + name)
	}
	return p.runtime.symbol(export.Symbol)
}

// stem is a module's file name without its extension, or its folder's name if it is an index.
func (m *module) stem() string {
	stem := strings.TrimSuffix(path.Base(m.Path), path.Ext(m.Path))
	if dir := path.Dir(m.Path); stem == "index" && dir != "." {
		return path.Base(dir)
	}
	return stem
}

func (m *module) locate(span object.Span) diag.Location { return m.Object.Locate(m.Path, span) }

func (m *module) locateAwait() diag.Location {
	return m.locate(object.Span{Start: m.Object.Await, Length: uint32(len("await"))})
}

func (p *program) report(d diag.Diagnostic) { p.problems = append(p.problems, d) }
