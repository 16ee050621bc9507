package link

import (
	"slices"

	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

// cause says why something is kept: a root needs it, a module imports it, or a part or a generated
// symbol mentions it. A part that is its own cause has a side effect.
type cause struct {
	root   *root
	module *module
	part   int32 // one more than the part's index, if it is a part of module
	symbol symbol
}

// shaker finds what is live, in one flood fill from the entries.
type shaker struct {
	*binder
	effects

	included    []bool // by module: its effects are kept
	liveParts   []bool
	liveRefs    []bool
	liveSymbols []bool
	escapes     map[symbol]bool // namespaces that code holds, beyond an import() handing them over
	declaredBy  []int32         // by symbol: one more than its first part's index
	redeclared  map[symbol][]int32
	pending     []cause

	roots       []*root
	pages       []page
	dynamic     map[rootKey]*root
	loads       map[*module][]*root // what each module's live code may import()
	readMembers map[*module]map[string]bool
	defined     map[*module][]symbol // its live generated symbols

	readThrough    map[readKey]bool
	why            *reasons // nil unless asked for
	shakingRuntime bool
}

func shake(b *binder, entries []options.Entry, modules []*graph.Module, why *reasons) *shaker {
	s := &shaker{
		binder: b, why: why, liveParts: make([]bool, b.partSum), liveRefs: make([]bool, b.refSum),
		declaredBy: make([]int32, b.firstGenerated), redeclared: map[symbol][]int32{}, escapes: map[symbol]bool{}, readThrough: map[readKey]bool{},
		dynamic: map[rootKey]*root{}, loads: map[*module][]*root{}, defined: map[*module][]symbol{},
	}
	// After this, every module that the link makes exists.
	s.findReadMembers()
	for _, m := range b.modules {
		if m.form == commonJS {
			s.asESM(m)
		}
	}
	s.included = make([]bool, len(b.modules))
	s.effects = newEffects(b.program)
	for _, m := range b.modules {
		s.indexDeclarations(m)
	}
	s.addEntries(entries, modules)
	s.drain()
	s.settleFields()
	return s
}

func (s *shaker) indexDeclarations(m *module) {
	for i := range m.Object.Parts {
		for _, index := range object.In(m.Object.Numbers, m.Object.Parts[i].Declares) {
			if declared := m.symbol(index); s.declaredBy[declared] == 0 {
				s.declaredBy[declared] = int32(i) + 1
			} else {
				s.redeclared[declared] = append(s.redeclared[declared], int32(i))
			}
		}
	}
}

// drain visits what has become live. It is a loop, since a chain of uses can be of any length.
func (s *shaker) drain() {
	for i := 0; i < len(s.pending); i++ {
		switch next := s.pending[i]; {
		case next.symbol != 0:
			s.visitGenerated(next.symbol)
		case next.part != 0:
			s.visitPart(next.module, next.part-1)
		default:
			s.visitModule(next.module)
		}
	}
	s.pending = s.pending[:0]
}

// include keeps a module's side effects.
func (s *shaker) include(m *module, because cause) {
	if m.id >= 0 && !s.included[m.id] && m != s.runtime {
		s.included[m.id] = true
		s.why.note(cause{module: m}, because)
		s.pending = append(s.pending, cause{module: m})
	}
}

func (s *shaker) visitModule(m *module) {
	here := cause{module: m}
	if m.form == interop {
		s.requireCall(m.wraps, false).eachSymbol(func(used symbol) { s.use(used, here) })
	}
	if s.keepExports(m, []string{}, here); !m.has(object.StaticExports) {
		s.keepExports(m, nil, here)
	}
	for _, imported := range m.imports {
		if imported != nil && !imported.isDroppable() {
			s.include(imported, here)
		}
	}
	for i := range m.Object.Parts {
		if m.Object.Parts[i].Kind != object.Markup {
			s.weighPart(m, int32(i))
		}
	}
	for _, i := range m.pinned {
		s.useTarget(s.importOf(m, i), here)
	}
}

func (s *shaker) keepPart(m *module, part int32, because cause) {
	if !s.liveParts[m.firstPart+int(part)] {
		s.liveParts[m.firstPart+int(part)] = true
		s.why.note(cause{module: m, part: part + 1}, because)
		s.pending = append(s.pending, cause{module: m, part: part + 1})
	}
}

func (s *shaker) visitPart(m *module, part int32) {
	here := cause{module: m, part: part + 1}
	s.include(m, here)
	s.alertWatchers(m, part)
	for _, hole := range object.In(m.Object.Holes, m.Object.Parts[part].Holes) {
		if hole.Ref == object.None || s.liveRefs[m.firstRef+int(hole.Ref)] {
			continue
		}
		s.liveRefs[m.firstRef+int(hole.Ref)] = true
		b := s.binding(m, hole.Ref)
		b.eachSymbol(func(used symbol) { s.use(used, here) })
		for h := b.extra().through; h != nil; h = h.next {
			s.include(h.module, here)
		}
		switch ref := &m.Object.Refs[hole.Ref]; {
		case ref.Kind == object.ImportRef:
			s.visitRequest(m, ref.Index, here)
		case ref.Role == object.Call && ref.Steps > 0 && ref.Steps == b.steps:
			s.readExports(b.symbol, "", here) // The call gets the whole object as this.
		default:
			s.readExports(b.symbol, b.extra().member, here)
		}
	}
}

func (s *shaker) visitRequest(m *module, index uint32, here cause) {
	for _, to := range s.targets(m, index) {
		switch kind := m.Object.Imports[index].Kind; {
		case kind == object.Dynamic && to.form != external:
			s.why.note(cause{root: s.dynamicRoot(m, index, to)}, here)
		case kind == object.Require:
			s.requireCall(to, false).eachSymbol(func(used symbol) { s.use(used, here) })
			var names []string
			if record := &m.Object.Imports[index]; record.Flags&object.SomeMembers != 0 {
				names = m.Object.List(record.Members)
			}
			s.keepExports(to, names, here)
		}
	}
}

func (s *shaker) useTarget(t target, because cause) {
	if t.symbol != 0 {
		s.use(t.symbol, because)
		s.readExports(t.symbol, t.member, because)
	}
	for h := t.through; h != nil; h = h.next {
		s.include(h.module, because)
	}
}

// use keeps a symbol that code mentions.
func (s *shaker) use(used symbol, because cause) {
	if g := s.made(used); g != nil && g.kind == namespaceObject {
		s.escapes[used] = true
	}
	s.keep(used, because)
}

func (s *shaker) isLive(used symbol) bool {
	return int(used) < len(s.liveSymbols) && s.liveSymbols[used]
}

func (s *shaker) keep(used symbol, because cause) {
	m := s.owners[used]
	// What the runtime must hold is known only once chunks are laid out.
	if s.isLive(used) || m == s.runtime && !s.shakingRuntime {
		return
	}
	if grow := len(s.owners) - len(s.liveSymbols); grow > 0 {
		s.liveSymbols = append(s.liveSymbols, make([]bool, grow)...)
	}
	s.liveSymbols[used] = true
	s.why.note(cause{symbol: used}, because)
	if used >= s.firstGenerated {
		s.pending = append(s.pending, cause{symbol: used})
	} else if first := s.declaredBy[used]; first != 0 {
		s.keepPart(m, first-1, cause{symbol: used})
		if s.flags(used)&object.Assigned != 0 {
			for _, part := range s.redeclared[used] {
				s.keepPart(m, part, cause{symbol: used})
			}
		}
	}
}

// visitGenerated writes a generated symbol's initialiser, as far as it can be written yet, and keeps what that needs.
func (s *shaker) visitGenerated(used symbol) {
	g, here := s.made(used), cause{symbol: used}
	m := g.owner
	if s.include(m, here); !s.isExternal(used) {
		s.defined[m] = append(s.defined[m], used)
	}
	switch g.kind {
	case namespaceObject, partialObject:
		for _, export := range s.viewExports(used) {
			s.useTarget(export.target, here)
		}
		for _, source := range s.starSources(m) {
			s.useTarget(target{symbol: source}, here)
		}
	case requireFunction:
		if m.form == esModule {
			s.useTarget(s.requiredValue(m), here)
		}
	case hostValue:
		g.value = s.hostValueOf(g.key)
	case exportsValue, exportSnapshot, defaultHolder, nodeNamespace, babelNamespace:
		g.value = s.interopValue(g)
	}
	g.value.eachSymbol(func(needed symbol) { s.use(needed, here) })
}

// viewExports lists the exports that a namespace, or the part of one that import() reads, holds.
func (s *shaker) viewExports(view symbol) []export {
	g := s.made(view)
	if g.exports == nil {
		g.exports = slices.DeleteFunc(s.exportsOf(g.owner), func(e export) bool {
			return g.kind == partialObject && !s.readMembers[g.owner][e.name]
		})
	}
	return g.exports
}

// starSources returns the objects from which a module's namespace takes more names at run time.
func (s *shaker) starSources(m *module) (sources []symbol) {
	for _, from := range s.starsOf(m).dynamic {
		if from.form == external {
			sources = append(sources, s.generate(from, externalNamespace, ""))
		} else {
			sources = append(sources, s.generate(from, exportsValue, ""))
		}
	}
	return sources
}

// requiredValue is what require() of an ES module starts from: its namespace, or the value that it stands for.
func (s *shaker) requiredValue(m *module) target {
	name := "module.exports"
	if m.Object.Kind != object.ESM {
		name = "default"
	}
	if _, declared := m.Object.Export(name); declared || m.has(object.Addressed) {
		return s.exportOf(m, name, true)
	}
	return target{symbol: s.generate(m, namespaceObject, "")}
}

// settleFields sends reads of a JSON key through the whole object after all, if that is live and so could be changed.
func (s *shaker) settleFields() {
	for i := range s.bindings {
		if b := &s.bindings[i]; b.bindingExtra != nil && b.whole != 0 && b.code == nil && s.isLive(b.whole) {
			b.symbol, b.steps = b.whole, b.steps-1
		}
	}
}

// eachLiveRef visits the references that a module's live parts hold.
func (s *shaker) eachLiveRef(m *module, visit func(*object.Ref, *binding)) {
	for i := range m.Object.Refs {
		if s.liveRefs[m.firstRef+i] {
			visit(&m.Object.Refs[i], &s.bindings[m.firstRef+i])
		}
	}
}

// eachLivePart visits a module's live parts in order.
func (s *shaker) eachLivePart(m *module, visit func(int32, *object.Part)) {
	for i := range m.Object.Parts {
		if s.liveParts[m.firstPart+i] {
			visit(int32(i), &m.Object.Parts[i])
		}
	}
}
