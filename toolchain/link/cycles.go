package link

import (
	"cmp"
	"slices"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
)

// findCycles numbers the groups of modules that import or require each other.
func findCycles(p *program) {
	groups := components(len(p.modules), func(id int, visit func(int)) {
		m := p.modules[id]
		if m.wraps != nil {
			visit(m.wraps.id)
		}
		for i, imported := range m.imports {
			if imported != nil {
				visit(imported.id)
			} else if m.Object.Imports[i].Kind == object.Require {
				for _, required := range p.targets(m, uint32(i)) {
					visit(required.id)
				}
			}
		}
	})
	for id, group := range groups {
		p.modules[id].cycle = group
	}
}

// packagesOutOfOrder finds where a module may start by reading a variable of one that runs later in its cycle, as far as that
// is loaded. A module that was skipped may be the way into the cycle, and so decide which member runs first.
func (s *shaker) packagesOutOfOrder() map[string]bool {
	early, packages := earlyReads{s, map[symbol]bool{}}, map[string]bool{}
	for _, m := range s.modules {
		if m.cycle != 0 && m.AfterSkipped {
			early.each(m, func(_ int32, read symbol, declared *object.Symbol) {
				if declared.Kind != object.Function && s.owners[read].id > m.id {
					packages[project.InstalledAt(m.Path)] = true
				}
			})
		}
	}
	return packages
}

// keepFirstOrder puts neighbours without side effects that are in a cycle in the order of the first root to import them.
// That root may use none of them, but without a bundle it would have run them, and another way in may not work.
func keepFirstOrder(order []*module) {
	for len(order) > 0 {
		end := slices.IndexFunc(order, func(m *module) bool { return !m.NoSideEffects })
		if end < 0 {
			end = len(order)
		}
		if slices.ContainsFunc(order[:end], func(m *module) bool { return m.cycle != 0 }) {
			slices.SortFunc(order[:end], byFirstTurn)
		}
		order = order[min(end+1, len(order)):]
	}
}

// byFirstTurn orders modules as the first roots to import them do.
func byFirstTurn(a, b *module) int { return cmp.Or(a.wraps, a).id - cmp.Or(b.wraps, b).id }

// findGates gives each cycle of modules without side effects one way in: its last member, which starts
// the others in turn. Their edges skip the barrels that set their order, so following those would change it.
func (d *dependencies) findGates() {
	if !slices.ContainsFunc(d.modules, func(m *module) bool { return m.cycle != 0 && m.NoSideEffects }) {
		return
	}
	groups := components(len(d.modules), func(id int, visit func(int)) {
		for _, n := range d.needs[id] {
			if n.static {
				visit(n.module.id)
			}
		}
	})
	cycles := map[int][]*module{}
	for id, group := range groups {
		if group != 0 {
			cycles[group] = append(cycles[group], d.modules[id])
		}
	}
	d.gates = map[*module]*module{}
	for _, members := range cycles {
		if slices.ContainsFunc(members, func(m *module) bool { return !m.NoSideEffects }) {
			continue
		}
		d.makeGate(members)
	}
	for _, m := range d.modules {
		d.enterByGates(m)
	}
}

// makeGate has the last member start the others, and what they need: one may call a function of another that has yet to run.
func (d *dependencies) makeGate(members []*module) {
	gate := members[len(members)-1]
	started := slices.Clone(members)
	for _, m := range members {
		d.gates[m] = gate
		started = append(started, d.staticNeeds(m)...)
	}
	slices.SortFunc(started, byFirstTurn)
	var inTurn []need
	listed := map[*module]bool{gate: true}
	for _, m := range started {
		if !listed[m] && m.form != external {
			listed[m], inTurn = true, append(inTurn, need{module: m, static: true})
		}
	}
	d.needs[gate.id] = append(inTurn, slices.DeleteFunc(d.needs[gate.id], func(n need) bool { return listed[n.module] })...)
}

// enterByGates leads a module's edges to a cycle's gate, but for those to earlier members of its own cycle.
func (d *dependencies) enterByGates(m *module) {
	var list []need
	entered := map[*module]bool{}
	for _, n := range d.needs[m.id] {
		gate := d.gates[n.module]
		if gate == nil || !n.static || d.gates[m] == gate && n.module.id < m.id {
			list = append(list, n)
			continue
		}
		if !entered[gate] {
			entered[gate], list = true, append(list, need{module: gate, rank: n.rank, static: true})
		}
		if n.implied = true; n.module != gate {
			list = append(list, n)
		}
	}
	d.needs[m.id] = list
}

// components is Tarjan's algorithm. It gives each node the number of the cycle that it is in, or 0.
func components(count int, edges func(node int, visit func(int))) []int {
	const finished = int(^uint(0) >> 1)
	groups, lowest := make([]int, count), make([]int, count)
	var stack []int
	var search func(node int)
	search = func(node int) {
		stack = append(stack, node)
		height, loops := len(stack), false
		lowest[node] = height
		edges(node, func(next int) {
			if lowest[next] == 0 {
				search(next)
			}
			lowest[node], loops = min(lowest[node], lowest[next]), loops || next == node
		})
		if lowest[node] < height {
			return
		}
		for _, member := range stack[height-1:] {
			if lowest[member] = finished; loops || len(stack) > height {
				groups[member] = node + 1
			}
		}
		stack = stack[:height-1]
	}
	for node := range count {
		if lowest[node] == 0 {
			search(node)
		}
	}
	return groups
}
