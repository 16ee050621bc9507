package link

import (
	"slices"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/resolve"
)

// An ES file's imports all run before its own code. So where the source runs a module with effects,
// such as a polyfill, ahead of an external, that module has to be in a file that is imported first.

// orderExternals splits each root's chunk before every external that its effects must precede.
func (p *plan) orderExternals() {
	for _, l := range p.loadables {
		if l.chunk == nil {
			continue
		}
		externals, list := p.lateExternals(l)
		l.chunk.externals = externals
		for _, late := range list {
			if p.linked || p.opts.InlineDynamicImports || !p.splitBefore(l, late) {
				p.report(diag.Warnf("external-order", diag.Location{File: late.after.Path},
					"this module has effects that come before the external %q is imported, but the bundle's layout runs that first", late.external.Path).
					WithHint("If it does not matter, silence this. If it does, import %q first, or load it with import().", late.external.Path))
			}
		}
	}
	p.linkChunks()
}

// lateExternal is an external that a module with effects comes before.
type lateExternal struct {
	external, after *module
	before          map[*module]bool // all that comes before it
}

// lateExternals lists the externals that a loadable is the first to import, and those of them that are late.
func (p *plan) lateExternals(l *loadable) (all []*module, list []lateExternal) {
	if p.opts.Format != "esm" || len(p.externals) == 0 || l.onDemand {
		return nil, nil
	}
	evaluated := map[*module]bool{}
	for _, m := range l.order {
		evaluated[m] = !l.preloaded(m)
		for _, n := range p.needs[m.id] {
			if n.module.form == external && n.static && n.module.Kind != resolve.Builtin {
				evaluated[n.module] = !l.preloaded(m) && (evaluated[n.module] || !p.isEarlyExternal(l, n.module))
			}
		}
	}
	var effect *module
	written := p.writtenOrder(l)
	for i, m := range written {
		if evaluated[m] && m.form == external {
			all = append(all, m)
		}
		switch {
		case !evaluated[m]:
		case m.form == external && effect != nil:
			before := map[*module]bool{}
			for _, earlier := range written[:i] {
				before[earlier] = true
			}
			list, effect = append(list, lateExternal{m, effect, before}), nil
		case m.form != external && p.sensitivity[m.id] == writer && !m.isDroppable():
			effect = m
		}
	}
	return all, list
}

// isEarlyExternal reports whether every entry that leads to a loadable has imported an external already.
func (p *plan) isEarlyExternal(l *loadable, external *module) bool {
	return len(l.entries) > 0 && !slices.ContainsFunc(l.entries, func(entry *loadable) bool {
		return !slices.ContainsFunc(entry.order, func(m *module) bool { return slices.Contains(m.imports, external) })
	})
}

// splitBefore moves what comes before an external to a chunk of its own, if it needs nothing that comes after.
func (p *plan) splitBefore(l *loadable, late lateExternal) bool {
	c := l.chunk
	importsIt := func(m *module) bool {
		return slices.ContainsFunc(p.needs[m.id], func(n need) bool { return n.module == late.external })
	}
	steps := slices.IndexFunc(c.steps, func(s step) bool { return !late.before[s.module] })
	if steps < 0 {
		steps = len(c.steps)
	}
	var starts []*module
	for _, s := range c.steps[:steps] {
		starts = append(starts, s.module)
	}
	needed := p.search(starts, p.followNeeds(false))
	if slices.ContainsFunc(needed, func(m *module) bool {
		return importsIt(m) || m.has(object.TopLevelAwait) || !late.before[m] && p.chunkOf[m.id] == c && !p.inert[m.id] && !p.lazy[m.id]
	}) {
		return false
	}

	// Shared chunks that import it wait too, unless they have to run before what is moved.
	waits := slices.IndexFunc(l.run, func(shared *chunk) bool {
		return slices.ContainsFunc(closure(shared), func(dep *chunk) bool { return dep.loader == nil && slices.ContainsFunc(dep.modules, importsIt) })
	})
	if waits < 0 {
		waits = len(l.run)
	}
	waiting := slices.Clone(l.run[waits:])
	if steps == 0 {
		return !slices.Contains(waiting, p.chunkOf[late.after.id])
	}
	if slices.ContainsFunc(waiting, func(shared *chunk) bool {
		return slices.ContainsFunc(shared.steps, func(s step) bool { return p.sensitivity[s.module.id] != constant }) ||
			slices.ContainsFunc(needed, func(m *module) bool { return p.chunkOf[m.id] == shared })
	}) {
		return false
	}
	l.run = l.run[:waits]
	p.splitOff(c, slices.DeleteFunc(needed, func(m *module) bool { return p.chunkOf[m.id] != c }), steps, slices.Index(c.externals, late.external))
	l.run = append(l.run, waiting...)
	return true
}
