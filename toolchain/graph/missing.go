package graph

import (
	"fmt"
	"slices"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/resolve"
)

// reportUnresolved makes an import that failed an error, unless the program may well work without it.
func (n *numberer) reportUnresolved(from *node, index int) {
	err, record := from.edges[index].err, &from.Object.Imports[index]
	missing := resolve.IsNotFound(err)
	if missing && record.Flags&object.Optional != 0 {
		return
	}
	problem := diag.From(err, from.Object.Locate(from.Path, from.Object.Spans[index]))
	if missing && record.Kind == object.URL && from.Object.Kind < object.CSS {
		// The file may be put beside the bundle by other means.
		problem.Severity, problem.Name = diag.Warning, "missing-url"
		problem.Text = fmt.Sprint(problem.Text, ", so the URL is left as written")
	}
	isRequire := record.Kind == object.Require || record.Kind == object.RequireResolve
	if missing && isRequire && project.IsPackaged(from.Path) && (record.Flags&object.InFunction != 0 || !n.isNeeded(from)) {
		// Packages load optional peers this way, and work without them.
		problem.Severity, problem.Name = diag.Warning, "missing-require"
		problem.Text += ", so this require() throws if it is ever called"
	}
	n.problems = append(n.problems, problem)
}

// isNeeded reports whether an entry reaches a module without a require() in a function or a try block.
func (n *numberer) isNeeded(module *node) bool {
	if n.needed == nil {
		n.needed = map[*node]bool{}
		for queue := slices.Clone(n.roots); len(queue) > 0; queue = queue[1:] {
			from := queue[0]
			if from == nil || n.needed[from] {
				continue
			}
			n.needed[from] = true
			for i, edge := range from.edges {
				if from.Object.Imports[i].Flags&(object.InFunction|object.Optional) == 0 {
					queue = append(append(queue, edge.to), edge.matched...)
				}
			}
		}
	}
	return n.needed[module]
}
