package link

import (
	"maps"
	"slices"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/resolve"
	"rules_jsld/toolchain/spell"
)

// outcome is how a search for an export ended.
type outcome uint8

const (
	unsearched outcome = iota
	found
	missing
	ambiguous
	circular
	unloaded // the answer is in a module that nothing needed
)

// target is what an import stands for.
type target struct {
	symbol  symbol
	outcome outcome
	// One export * gives it, and behind another it is ambiguous. Node has it in a namespace, but will not import it by name.
	contested bool
	member    string // if set, the value is this property of the symbol, read at each use
	through   *hop
}

// hop lists the modules that an import passes through which would be dropped, with their effects,
// if nothing passed through them.
type hop struct {
	module *module
	next   *hop
}

// exporter resolves names across modules, as the specification's ResolveExport does.
type exporter struct {
	*program
	imported []target // by symbol, for imports
	stars    map[*module]*starIndex
	searches map[search]bool
	relays   map[*module]bool
	detected map[*module]map[string]bool

	sawCircle bool
}

type search struct {
	module *module
	name   string
}

// starIndex is what a module's export * statements reach.
type starIndex struct {
	providers map[string][]*module
	dynamic   []*module // those whose names are known only at run time
	via       map[*module]*hop
	partial   bool // some of it was not loaded
}

// importOf resolves a symbol that may be an import.
func (e *exporter) importOf(m *module, index uint32) target {
	s, declared := m.symbol(index), &m.Object.Symbols[index]
	if !declared.Kind.IsImport() {
		if declared.Flags&object.MayBeType != 0 && e.importOf(m, declared.Import).outcome == missing {
			return target{outcome: missing}
		}
		// In a cycle, the alias could be read in its dead zone.
		if declared.Flags&(object.Alias|object.Used|object.Pinned) == object.Alias && m.cycle == 0 {
			s = m.symbol(declared.Import)
		}
		return target{symbol: s, outcome: found}
	}
	switch e.imported[s].outcome {
	case unsearched:
	case circular:
		e.sawCircle = true
		return e.imported[s]
	default:
		return e.imported[s]
	}
	outer := e.sawCircle
	e.imported[s].outcome, e.sawCircle = circular, false
	t := target{outcome: unloaded}
	if from := e.asESM(e.target(m, declared.Import)); from != nil {
		if declared.Kind == object.Namespace {
			t = target{symbol: e.namespaceOf(from, m.has(object.NodeESM)), outcome: found}
		} else {
			t = e.exportOf(from, m.Object.Text(declared.Value), m.has(object.NodeESM))
		}
		t.through = entering(m, from, t.through)
	}
	// An answer that met a search still under way holds only within that search.
	if e.imported[s] = t; e.sawCircle {
		e.imported[s] = target{}
	}
	e.sawCircle = e.sawCircle || outer
	return t
}

// exportOf resolves one export. asNode says whether Node would treat the importer as an ES module.
func (e *exporter) exportOf(m *module, name string, asNode bool) (t target) {
	switch {
	case m.form == external:
		return target{symbol: e.generate(m, externalExport, name), outcome: found}
	case m.form == interop:
		return e.interopExport(m, name, asNode)
	case m.has(object.Addressed) && name == "default":
		return target{symbol: e.generate(m, assetAddress, ""), outcome: found}
	}
	if export, ok := m.Object.Export(name); ok {
		t = e.importOf(m, export.Symbol)
	} else if name == "default" {
		return target{outcome: missing}
	} else {
		t = e.starExport(m, name)
	}
	if t.outcome == found && e.owners[t.symbol] != m && e.isRelay(m) {
		t.through = &hop{m, t.through}
	}
	return t
}

// entering adds a hop for a module with effects that is reached from one that may be dropped.
func entering(from, to *module, rest *hop) *hop {
	if from.isDroppable() && !to.isDroppable() && to.Targets != nil {
		return &hop{to, rest}
	}
	return rest
}

// isRelay reports whether a module is dropped unless used, and yet does more than pass names on.
func (e *exporter) isRelay(m *module) bool {
	if !m.NoSideEffects {
		return false
	}
	relay, known := e.relays[m]
	if !known {
		relay = slices.ContainsFunc(m.Object.Parts, func(part object.Part) bool { return part.Flags&(object.Effect|object.ReadsState) != 0 }) ||
			slices.ContainsFunc(m.Object.Facts, func(fact object.Fact) bool { return fact.Kind == object.Writes })
		for i, to := range m.imports {
			relay = relay || to != nil && !to.isDroppable() && m.isBareImport(i)
		}
		e.relays[m] = relay
	}
	return relay
}

// isDroppable reports whether a module is left out, effects and all, when none of its exports is used.
func (m *module) isDroppable() bool {
	return m.NoSideEffects && m.Object.Kind != object.CSS || m.Kind == resolve.Builtin
}

func (e *exporter) starExport(m *module, name string) target {
	index := e.starsOf(m)
	result := target{outcome: missing}
	switch providers := index.providers[name]; len(providers) {
	case 0:
		if index.partial {
			return target{outcome: unloaded}
		} else if len(index.dynamic) > 0 {
			return e.dynamicStarExport(m, index.dynamic, name)
		}
		return result
	case 1:
		result = e.exportOf(providers[0], name, m.has(object.NodeESM))
		for h := index.via[providers[0]]; h != nil; h = h.next {
			result.through = &hop{h.module, result.through}
		}
		return result
	}

	// One provider may hide another, so follow the statements one by one.
	if e.searches[search{m, name}] {
		e.sawCircle = true
		return target{outcome: circular}
	}
	e.searches[search{m, name}] = true
	defer delete(e.searches, search{m, name})
	contested := false
	for _, from := range m.starTargets() {
		if from == nil || from.form != esModule && !slices.Contains(index.providers[name], from) {
			continue
		}
		if _, own := from.Object.Export(name); !own && from.form == esModule && e.starsOf(from).providers[name] == nil {
			continue
		}
		t := e.exportOf(from, name, m.has(object.NodeESM))
		switch contested = contested || t.contested || t.outcome == ambiguous; {
		case t.outcome == found && result.outcome == found && (t.symbol != result.symbol || t.member != result.member):
			return target{outcome: ambiguous}
		case t.outcome == found && result.outcome != found:
			result = t
		}
	}
	if result.contested = contested; contested && result.outcome != found {
		return target{outcome: ambiguous}
	}
	return result
}

// dynamicStarExport finds a name that only a running module can be asked for.
func (e *exporter) dynamicStarExport(m *module, sources []*module, name string) target {
	if len(sources) == 1 {
		return e.exportOf(sources[0], name, m.has(object.NodeESM))
	}
	return target{symbol: e.generate(m, namespaceObject, ""), member: spell.Dot(name), outcome: found}
}

// starTargets lists what a module's export * statements name. A nil one was not loaded.
func (m *module) starTargets() (list []*module) {
	for i := range m.Object.Imports {
		if record := &m.Object.Imports[i]; record.Flags&object.Star != 0 && record.Kind == object.Static {
			if list = append(list, nil); i < len(m.imports) {
				list[len(list)-1] = m.imports[i]
			}
		}
	}
	return list
}

var noStars = &starIndex{}

func (e *exporter) starsOf(m *module) *starIndex {
	if index := e.stars[m]; index != nil {
		return index
	}
	if m.starTargets() == nil {
		return noStars
	}
	index := &starIndex{providers: map[string][]*module{}, via: map[*module]*hop{m: nil}}
	var visit func(barrel *module, via *hop)
	visit = func(barrel *module, via *hop) {
		for _, from := range barrel.starTargets() {
			if _, seen := index.via[from]; from == nil || seen {
				index.partial = index.partial || from == nil
				continue
			}
			via := entering(barrel, from, via)
			index.via[from] = via
			// A cycle can reach a namespace before CommonJS has run, so there the names that Node finds are all.
			isScanned := from.form == interop && from.wraps.form == commonJS
			if from.form != esModule && (!isScanned || m.cycle == 0 || !barrel.has(object.NodeESM)) {
				index.dynamic = append(index.dynamic, from)
			}
			for _, name := range e.ownNames(from) {
				if name != "default" {
					index.providers[name] = append(index.providers[name], from)
				}
			}
			if from.starTargets() != nil && e.isRelay(from) {
				visit(from, &hop{from, via})
			} else {
				visit(from, via)
			}
		}
	}
	visit(m, nil)
	e.stars[m] = index
	return index
}

// ownNames lists what a module exports other than by export *.
func (e *exporter) ownNames(m *module) (names []string) {
	if m.form == interop {
		return slices.Sorted(maps.Keys(e.detectedNames(m.wraps)))
	}
	if m.has(object.Addressed) {
		return []string{"default"}
	}
	for _, export := range m.Object.Exports {
		names = append(names, m.Object.Text(export.Name))
	}
	return names
}

// export is one name of a module's namespace.
type export struct {
	name string
	target
}

// exportsOf lists a module's namespace in the specification's order. It leaves out ambiguous names, and types.
func (e *exporter) exportsOf(m *module) (list []export) {
	names := slices.AppendSeq(e.ownNames(m), maps.Keys(e.starsOf(m).providers))
	if m.form == interop {
		names = append(names, "default")
	}
	slices.SortFunc(names, compareUTF16)
	for _, name := range slices.Compact(names) {
		if t := e.exportOf(m, name, true); t.outcome == found {
			list = append(list, export{name, t})
		}
	}
	return list
}

func compareUTF16(a, b string) int {
	for i := 0; i < len(a) && i < len(b); i++ {
		// UTF-8 differs only in putting U+E000 to U+FFFF ahead of what UTF-16 writes as surrogates.
		if a[i] != b[i] && min(a[i], b[i]) >= 0xEE && (a[i] >= 0xF0) != (b[i] >= 0xF0) {
			return int(b[i]) - int(a[i])
		} else if a[i] != b[i] {
			return int(a[i]) - int(b[i])
		}
	}
	return len(a) - len(b)
}

// namespaceOf returns the symbol for import * from a module.
func (e *exporter) namespaceOf(m *module, asNode bool) symbol {
	switch {
	case m.form == esModule:
		return e.generate(m, namespaceObject, "")
	case m.form == external:
		return e.generate(m, externalNamespace, "")
	case asNode && m.wraps.Kind != resolve.External:
		return e.generate(m, nodeNamespace, "")
	}
	return e.generate(m, babelNamespace, "")
}

// checkImports reports each import that names no export, or two.
func (e *exporter) checkImports(m *module) {
	for i := range m.Object.Symbols {
		declared := &m.Object.Symbols[i]
		if declared.Kind != object.Imported {
			continue
		}
		t := e.importOf(m, uint32(i))
		if t.contested {
			t.outcome = ambiguous
		}
		// Files compile alone, so a name that TypeScript only passes on may have been a type.
		if t.outcome == found || t.outcome == unloaded && declared.Flags&object.Used == 0 ||
			m.has(object.TypeScript) && declared.Flags&object.Used == 0 || t.outcome == missing && declared.Flags&object.MayBeType != 0 {
			continue
		}
		from, name := e.target(m, declared.Import), m.Object.Text(declared.Value)
		at := m.locate(m.Object.SymbolSpan(uint32(i)))
		switch {
		case from == nil || from.has(object.NoLoader):
		case t.outcome == missing && e.opts.ShimMissingExports:
			e.report(diag.Warnf("shimmed-export", at, "%s has no export named %q, so this import is undefined", from.Path, name).
				WithHint("%s", e.suggestExport(from, name)))
		case t.outcome == ambiguous:
			e.report(diag.Errorf(at, "%q is ambiguous: %s gets different values for it from several export * statements", name, from.Path).
				WithHint("Export the one that you mean by name in %s, or import it from its own module.", from.Path))
		case t.outcome == circular:
			e.report(diag.Errorf(at, "%q is only ever re-exported, in a circle through %s", name, from.Path).
				WithHint("Declare it in one of the modules."))
		default:
			e.report(diag.Errorf(at, "%s has no export named %q", from.Path, name).WithHint("%s", e.suggestExport(from, name)))
		}
	}
}

func (e *exporter) suggestExport(from *module, name string) string {
	var names []string
	for _, export := range e.exportsOf(from) {
		names = append(names, export.name)
	}
	if near := diag.Nearest(name, names); near != "" {
		return "Did you mean " + spell.Quote(near) + "?"
	}
	if name == "default" && len(names) > 0 {
		return "Import what you need by name, as in import { " + spell.Export(names[0]) + " }, or use import * as."
	}
	if from.has(object.TypeScript) {
		return "Export it there, or use import type if it is a type."
	}
	return "Export it there, or correct the name here."
}
