package link

import "rules_jsld/toolchain/object"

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
