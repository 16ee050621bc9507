package link

import "rules_jsld/toolchain/object"

// earlyReads finds the variables that modules may read while they start, themselves or through what they call.
// Each function is followed for the first caller alone, so modules must be asked about in the order that they run.
type earlyReads struct {
	*shaker
	followed map[symbol]bool
}

// each visits those that may not be set yet, with the part that is running.
func (e earlyReads) each(m *module, visit func(running int32, s symbol, declared *object.Symbol)) {
	var running int32
	var reach func(s symbol, follow bool)
	reachFrom := func(owner *module, part int32, follow bool) {
		for _, hole := range object.In(owner.Object.Holes, owner.Object.Parts[part].Holes) {
			if hole.Ref == object.None {
				continue
			}
			if ref := &owner.Object.Refs[hole.Ref]; ref.Kind == object.SymbolRef && ref.Role != object.Declare && (follow || ref.Eager != 0) {
				e.binding(owner, hole.Ref).eachSymbol(func(s symbol) { reach(s, follow) })
			}
		}
	}
	reach = func(s symbol, follow bool) {
		owner, declared := e.owners[s], e.declared(s)
		// A barrel in the cycle may lead to a module outside it that has yet to run.
		if owner != m && (m.cycle == 0 || owner.cycle != m.cycle && (owner.id < m.id || owner.form != esModule || owner == e.runtime)) {
			return
		}
		if declared != nil {
			visit(running, s, declared)
		}
		if !follow || e.followed[s] {
			return
		}
		if e.followed[s] = true; declared == nil {
			for _, export := range e.made(s).exports {
				reach(export.symbol, true)
			}
		} else if e.declaredBy[s] != 0 {
			reachFrom(owner, e.declaredBy[s]-1, true)
		}
	}
	e.eachLivePart(m, func(i int32, part *object.Part) {
		if running = i; part.Kind != object.FunctionDecl {
			reachFrom(m, i, part.Flags&object.Runs != 0)
		}
	})
	if m.cycle != 0 {
		// CommonJS in the cycle can reach any export.
		for _, s := range e.defined[m] {
			reach(s, e.made(s).kind == namespaceObject)
		}
	}
}
