package link

import (
	"slices"

	"rules_jsld/toolchain/object"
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

// readsAhead reports whether a module without side effects starts by reading a variable of one that runs later in its cycle.
func (s *shaker) readsAhead() (found bool) {
	for _, m := range s.modules {
		if m.cycle == 0 || !m.NoSideEffects {
			continue
		}
		s.eachLiveRef(m, func(ref *object.Ref, b *binding) {
			if declared := s.declared(b.symbol); ref.Eager != 0 && declared != nil && declared.Kind != object.Function {
				owner := s.owners[b.symbol]
				found = found || owner.cycle == m.cycle && owner.id > m.id
			}
		})
	}
	return found
}

// findGates gives each cycle of modules without side effects one way in: its last member, which starts
// the others in turn. Their edges skip the barrels that set their order, so following those would change it.
func (d *dependencies) findGates() {
	if d.opts.PreserveModules || !slices.ContainsFunc(d.modules, func(m *module) bool { return m.cycle != 0 && m.NoSideEffects }) {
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
		gate := members[len(members)-1]
		var inTurn []need
		for _, m := range members {
			if d.gates[m] = gate; m != gate {
				inTurn = append(inTurn, need{module: m, static: true})
			}
		}
		d.needs[gate.id] = append(inTurn, slices.DeleteFunc(d.needs[gate.id], func(n need) bool { return d.gates[n.module] == gate && n.static })...)
	}
	for _, m := range d.modules {
		d.enterByGates(m)
	}
}

// enterByGates leads a module's edges to a cycle's gate, but for those to earlier members of its own cycle.
func (d *dependencies) enterByGates(m *module) {
	list := d.needs[m.id]
	for i := 0; i < len(list); i++ {
		n, gate := list[i], d.gates[list[i].module]
		if gate == nil || !n.static || n.module == gate || d.gates[m] == gate && n.module.id < m.id {
			continue
		}
		list[i].implied = true
		if !slices.ContainsFunc(list, func(other need) bool { return other.module == gate && other.static }) {
			list = slices.Insert(list, i, need{module: gate, rank: n.rank, static: true})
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
