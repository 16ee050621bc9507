package link

import (
	"cmp"
	"slices"

	"rules_jsld/toolchain/object"
)

// sensitivity says how much a module's place in the order of evaluation matters.
type sensitivity uint8

const (
	constant sensitivity = iota // it does the same whenever it runs, after what it imports
	reader                      // it sees what others have done
	writer                      // others can see what it does
)

// need is an edge between modules that survived shaking.
type need struct {
	module *module
	rank   int  // of the import that it comes by
	static bool // it must have run first, and not merely be there to call
	// It is only for a symbol, and the imports as written lead to it in their own time.
	implied bool
}

func (n need) weakness() int {
	if !n.static {
		return 2
	} else if n.implied {
		return 1
	}
	return 0
}

// dependencies is the graph of live modules.
type dependencies struct {
	*shaker
	sensitivity []sensitivity
	needs       [][]need // in the order of evaluation
	// It and all that it needs are constant, so it can run at any time.
	inert   []bool
	matters []bool // importing it runs something that is not constant
	// For each member of a cycle without side effects, the one whose start function runs them all.
	gates map[*module]*module

	listedAt []int // by module: where it is in the list being gathered, if it is there
}

func findDependencies(s *shaker) *dependencies {
	count := len(s.modules)
	d := &dependencies{shaker: s, sensitivity: make([]sensitivity, count), needs: make([][]need, count), inert: make([]bool, count)}

	// An import that is not for a symbol matters only if something behind it is order-sensitive.
	importers := make([][]*module, count)
	var sensitive []*module
	for _, m := range s.modules {
		if !s.included[m.id] {
			continue
		}
		if d.sensitivity[m.id] = d.weigh(m); !m.isDroppable() {
			for _, imported := range m.imports {
				if imported != nil {
					importers[imported.id] = append(importers[imported.id], m)
				}
			}
			if d.sensitivity[m.id] != constant || m.Object.Kind == object.CSS || m.form == external {
				sensitive = append(sensitive, m)
			}
		}
	}
	d.matters = flood(count, sensitive, func(m *module) []*module { return importers[m.id] })

	users := make([][]*module, count)
	sensitive = sensitive[:0]
	d.listedAt = make([]int, count)
	var scratch []need // Lists are gathered here, and kept at their final size.
	for _, m := range s.modules {
		if !s.included[m.id] {
			continue
		}
		scratch = d.gatherNeeds(scratch[:0], m)
		d.needs[m.id] = slices.Clone(scratch)
		for _, n := range d.needs[m.id] {
			if n.static {
				users[n.module.id] = append(users[n.module.id], m)
			}
		}
		if d.sensitivity[m.id] != constant {
			sensitive = append(sensitive, m)
		}
	}
	for id, isActive := range flood(count, sensitive, func(m *module) []*module { return users[m.id] }) {
		d.inert[id] = !isActive
	}
	d.findGates()
	return d
}

// flood marks, by id, the modules that can be reached from some.
func flood(count int, from []*module, next func(*module) []*module) []bool {
	reached := make([]bool, count)
	for stack := slices.Clone(from); len(stack) > 0; {
		m := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !reached[m.id] {
			reached[m.id] = true
			stack = append(stack, next(m)...)
		}
	}
	return reached
}

func (d *dependencies) weigh(m *module) (result sensitivity) {
	switch {
	case m.form == interop || m.form == esModule && (d.writes[m.id] || m.has(object.TopLevelAwait)):
		return writer
	case m.form != esModule:
		return constant
	case m.has(object.Addressed) && d.movesFiles:
		return reader // of the public path
	}
	d.eachLivePart(m, func(_ int32, part *object.Part) {
		if m.cycle != 0 && part.Kind != object.FunctionDecl {
			result = writer // The others in its cycle can tell whether it has run.
		} else if part.Flags&object.ReadsState != 0 {
			result = max(result, reader)
		}
	})
	d.eachLiveRef(m, func(ref *object.Ref, b *binding) {
		if ref.Eager != 0 && ref.Role != object.Declare && (d.flags(b.symbol)&object.Assigned != 0 || b.extra().member != "" || d.isExternal(b.symbol)) {
			result = max(result, reader)
		}
	})
	if len(d.defined[m]) > 0 && len(d.starsOf(m).dynamic) > 0 {
		result = max(result, reader) // Its namespace lists what other modules have exported by then.
	}
	return result
}

// gatherNeeds fills an empty list with a module's edges, in the order of evaluation.
func (d *dependencies) gatherNeeds(list []need, m *module) []need {
	rank := 0
	// Only each module's strongest edge is kept, and of those the first.
	put := func(n need) {
		if at := &d.listedAt[n.module.id]; *at >= len(list) || list[*at].module != n.module {
			*at, list = len(list), append(list, n)
		} else if known := &list[*at]; cmp.Or(n.weakness()-known.weakness(), n.rank-known.rank) < 0 {
			*known = n
		}
	}
	add := func(to *module, static bool) {
		if to != m && to != d.runtime && to.id >= 0 {
			put(need{to, rank, static, static && d.matters[to.id]})
		}
	}
	addSymbol := func(used symbol) {
		g := d.made(used)
		add(d.owners[used], g == nil || g.kind != requireFunction)
	}
	addHops := func(h *hop) {
		for ; h != nil; h = h.next {
			if h.module != m {
				put(need{h.module, rank, true, false})
			}
		}
	}
	addTarget := func(t target) {
		if addHops(t.through); t.symbol != 0 {
			addSymbol(t.symbol)
		}
	}
	for rank = range m.imports {
		if to := m.imports[rank]; to != nil && to != m && d.matters[to.id] {
			put(need{to, rank, true, false})
		}
	}
	d.eachLiveRef(m, func(ref *object.Ref, b *binding) {
		if rank = len(m.imports); ref.Kind == object.SymbolRef && m.Object.Symbols[ref.Index].Kind.IsImport() {
			rank = int(m.Object.Symbols[ref.Index].Import)
		}
		b.eachSymbol(addSymbol)
		addHops(b.extra().through)
		if ref.Kind == object.ImportRef && m.Object.Imports[ref.Index].Kind == object.Require && b.symbol != 0 {
			for _, to := range d.targets(m, ref.Index) {
				add(to, false)
			}
		}
	})
	rank = len(m.imports)
	if m.form == interop {
		add(m.wraps, false)
	}
	for _, s := range d.defined[m] {
		if g := d.made(s); g.kind == namespaceObject || g.kind == partialObject {
			for _, export := range g.exports {
				addTarget(export.target)
			}
			for _, source := range d.starSources(m) {
				addSymbol(source)
			}
		} else if g.kind == requireFunction && m.form == esModule {
			addTarget(d.requiredValue(m))
		}
	}
	for _, i := range m.pinned {
		addTarget(d.importOf(m, i))
	}
	for _, r := range d.roots {
		if !r.isEntry {
			break
		} else if r.module == m {
			for _, export := range r.exports {
				addTarget(export.target)
			}
			for _, source := range r.stars {
				addSymbol(source)
			}
		}
	}

	slices.SortFunc(list, func(a, b need) int {
		if a.rank != b.rank {
			return a.rank - b.rank
		}
		return a.module.id - b.module.id
	})
	return list
}

// staticNeeds lists, in order, the modules to run before one.
func (d *dependencies) staticNeeds(m *module) (list []*module) {
	for _, n := range d.needs[m.id] {
		if n.static && !n.implied {
			list = append(list, n.module)
		}
	}
	return list
}
