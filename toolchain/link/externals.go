package link

import (
	"slices"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
)

// An ES file's imports all run before its own code. So where the source runs a module with effects,
// such as a polyfill, ahead of an external, that module has to be in a file that is imported first.

// orderExternals splits native chunks before every external that their effects must precede.
func (p *plan) orderExternals() {
	if p.linked || p.opts.InlineDynamicImports {
		return
	}
	for _, l := range p.loadables {
		for _, late := range p.lateExternals(l) {
			for _, shared := range slices.Clone(l.run) {
				if slices.ContainsFunc(shared.modules, func(m *module) bool {
					return p.imports(m, late.external) || !late.before[m] && !p.lazy[m.id] && p.hasOrder(m)
				}) {
					p.splitBefore(shared, late)
				}
			}
			p.splitBefore(l.chunk, late)
		}
	}
}

func (p *plan) imports(m, external *module) bool {
	return slices.ContainsFunc(p.needs[m.id], func(n need) bool { return n.module == external })
}

// hasOrder reports whether it can matter when a module runs, compared with an external.
func (p *plan) hasOrder(m *module) bool {
	return !m.isDroppable() && (m.form == external || p.sensitivity[m.id] == writer)
}

// externalsIn lists the externals whose effects a chunk's modules bring, in the order that its file imports them.
func (p *plan) externalsIn(c *chunk) (list []*module) {
	for _, m := range c.modules {
		for _, n := range p.needs[m.id] {
			if n.module.form == external && n.static && p.hasOrder(n.module) {
				list = append(list, n.module)
			}
		}
	}
	slices.SortFunc(list, byID)
	return slices.Compact(list)
}

// placedExternal is an external that a root's file imports just ahead of one of the chunks that it runs.
type placedExternal struct {
	module *module
	before *chunk
}

// placeExternals replays a load. The root imports each external as soon as its turn comes, and one
// that a chunk brings before its turn is reported.
func (p *plan) placeExternals(l *loadable) {
	if !p.ordersExternals || l.chunk == nil {
		return
	}
	written := p.writtenOrder(l)
	due := p.turnsOf(l, written)
	positions, done := map[*module]int{}, map[*module]bool{}
	for i, m := range written {
		positions[m] = i
	}
	for _, c := range append(slices.Clone(l.run), l.chunk) {
		// The files that the runtime fetches at once import their externals in no set order.
		races := p.linked && !l.root().isEntry && c != l.chunk && len(due) > 1 && due[1].form == external
		for ; len(due) > 0 && due[0].form == external && !races; due = due[1:] {
			l.chunk.externals, done[due[0]] = append(l.chunk.externals, placedExternal{due[0], c}), true
		}
		for _, m := range p.externalsIn(c) {
			if !done[m] && !p.isEarlyExternal(l, m) {
				others := slices.DeleteFunc(due, func(other *module) bool { return other == m })
				p.reportOrder(m, append(others, l.root().module)[0])
				return
			}
		}
		// Linked chunks are all imported before any runs.
		for _, s := range c.steps {
			inTurn := !p.linked && (s.call || p.hasOrder(s.module))
			for inTurn && len(due) > 0 && due[0].form != external && positions[due[0]] <= positions[s.module] {
				due = due[1:]
			}
			if inTurn && len(due) > 0 && due[0].form == external && positions[due[0]] < positions[s.module] {
				p.reportOrder(due[0], s.module)
				return
			}
		}
	}
}

// reportOrder makes an error of it if either is imported only for its effects, as a polyfill is.
func (p *plan) reportOrder(external, overtaken *module) {
	problem := diag.Warnf("external-order", diag.Location{File: overtaken.Path},
		"the external %q and this module may run out of order, since the imports of an ES module's file run first", external.Path).
		WithHint("If that does not matter, set module_side_effects to no-external. If it does, import %q earlier, or with import().", external.Path)
	for _, m := range p.modules {
		for i, to := range m.imports {
			if (to == external || to == overtaken) && m.isBareImport(i) {
				problem.Severity = diag.Error
			}
		}
	}
	p.report(problem)
}

// isBareImport reports whether a static import names nothing.
func (m *module) isBareImport(index int) bool {
	return m.Object.Imports[index].Flags&object.Star == 0 &&
		!slices.ContainsFunc(m.Object.Symbols, func(s object.Symbol) bool { return s.Kind.IsImport() && s.Import == uint32(index) })
}

// turnsOf lists, in the order that they are written, the externals and the modules with effects that a load runs.
func (p *plan) turnsOf(l *loadable, written []*module) []*module {
	if l.onDemand {
		return nil
	}
	runs := map[*module]bool{}
	for _, m := range l.order {
		if runs[m] = !l.preloaded(m); runs[m] {
			for _, n := range p.needs[m.id] {
				if n.module.form == external && n.static {
					runs[n.module] = runs[n.module] || !p.isEarlyExternal(l, n.module)
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(written), func(m *module) bool { return !runs[m] || !p.hasOrder(m) })
}

// lateExternal is an external that a module with effects comes before.
type lateExternal struct {
	external *module
	before   map[*module]bool // all that comes before it
}

func (p *plan) lateExternals(l *loadable) (list []lateExternal) {
	if !p.ordersExternals {
		return nil
	}
	written, afterEffect := p.writtenOrder(l), false
	for _, m := range p.turnsOf(l, written) {
		if m.form == external && afterEffect {
			before := map[*module]bool{}
			for _, earlier := range written[:slices.Index(written, m)] {
				before[earlier] = true
			}
			list = append(list, lateExternal{m, before})
		}
		afterEffect = m.form != external
	}
	return list
}

// isEarlyExternal reports whether every entry that leads to a loadable has imported an external already.
func (p *plan) isEarlyExternal(l *loadable, external *module) bool {
	return len(l.entries) > 0 && !slices.ContainsFunc(l.entries, func(entry *loadable) bool {
		return !slices.ContainsFunc(entry.order, func(m *module) bool { return slices.Contains(m.imports, external) })
	})
}

// splitBefore moves the steps of a chunk that come before an external to a chunk of their own, if
// they need nothing that comes after.
func (p *plan) splitBefore(c *chunk, late lateExternal) {
	var starts []*module
	for _, s := range c.steps {
		if !late.before[s.module] {
			break
		}
		starts = append(starts, s.module)
	}
	needed := p.search(starts, p.followNeeds(false))
	if !slices.ContainsFunc(needed, p.hasOrder) || slices.ContainsFunc(needed, func(m *module) bool {
		return p.imports(m, late.external) || m.has(object.TopLevelAwait) ||
			!late.before[m] && p.chunkOf[m.id] == c && !p.inert[m.id] && !p.lazy[m.id]
	}) {
		return
	}
	front := p.splitOff(c, slices.DeleteFunc(slices.Clone(needed), func(m *module) bool { return p.chunkOf[m.id] != c }), len(starts))
	if p.linkChunks(); c.loader == nil {
		return
	}

	// It goes ahead of the shared chunks that import the external, if they only define things.
	run := c.loader.run[:len(c.loader.run)-1]
	waits := slices.IndexFunc(run, func(shared *chunk) bool { return slices.Contains(p.externalsIn(shared), late.external) })
	if waits >= 0 && !slices.ContainsFunc(run[waits:], func(shared *chunk) bool {
		return slices.ContainsFunc(shared.steps, func(s step) bool { return p.sensitivity[s.module.id] != constant }) ||
			slices.Contains(closure(front), shared)
	}) {
		c.loader.run = slices.Insert(run, waits, front)
	}
}
