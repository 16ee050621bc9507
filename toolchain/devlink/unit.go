package devlink

import (
	"context"
	"path"
	"slices"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/parallel"
	"rules_jsld/toolchain/resolve"
)

// unit is the modules that run in one global scope: a page's, or a worker's.
type unit struct {
	*Config
	link.Bound
	graph    *graph.Graph
	entries  []*graph.Module
	refresh  *graph.Module // React Refresh's runtime, if there is one
	workers  []string
	problems diag.List

	helpers *module
	modules []*module // by index in the graph; nil for a file that does not run
}

// load links a unit afresh, but splices only the modules that are not as they were in the last one.
func (l *Linker) load(ctx context.Context, host graph.Host, worker string, last *unit) *unit {
	u := &unit{Config: &l.Config}
	roots := []string{worker}
	if worker == "" {
		roots = nil
		for _, entry := range l.Entries {
			roots = append(roots, entry.Path)
		}
	}
	entries := len(roots)
	if worker == "" {
		roots = append(roots, l.findRefresh(host)...)
	}
	if u.graph, u.problems = graph.Load(ctx, host, roots); u.problems.Failed() {
		return u
	}
	if u.entries = u.graph.Entries[:entries]; len(roots) > entries {
		u.refresh = u.graph.Entries[entries]
	} else if worker == "" {
		u.suggestRefresh()
	}
	if u.Bound, u.problems = link.Bind(l.Options, u.graph, l.helpers, u.problems); u.problems.Failed() {
		return u
	}

	known := map[string]*module{}
	if last != nil {
		for _, m := range last.modules {
			if m != nil {
				known[m.id] = m
			}
		}
	}
	u.modules = make([]*module, len(u.graph.Modules))
	u.helpers = u.define(&graph.Module{Result: resolve.Result{Path: helpersID}, Object: l.helpers, Targets: []graph.Target{}}, nil)
	parallel.Each(u.graph.Modules, func(m *graph.Module) { u.modules[m.Index] = u.define(m, known[idOf(m)]) })
	for _, m := range u.graph.Modules {
		u.workers = append(u.workers, workersOf(m)...)
	}
	return u
}

func workersOf(m *graph.Module) (paths []string) {
	for _, target := range m.Targets {
		if target.Path != "" {
			paths = append(paths, target.Path)
		}
	}
	return paths
}

// takeEdits splices the objects that changed, if none asks for anything new. Otherwise it reports false.
func (u *unit) takeEdits(host graph.Host) bool {
	var edited []*graph.Module
	restyled := false
	for _, m := range u.graph.Modules {
		if m.Kind != resolve.File {
			continue
		}
		o, err := host.Load(m.Path)
		if err != nil {
			return false
		}
		if o == m.Object || o.Checksum() == m.Object.Checksum() {
			continue
		}
		// A copied file's URL has its hash, and warnings hold positions.
		if o.Kind == object.Asset || u.isCopied(m) || !o.SameShape(m.Object) ||
			slices.ContainsFunc(u.problems, func(d diag.Diagnostic) bool { return d.File == m.Path }) {
			return false
		}
		m.Object, edited, restyled = o, append(edited, m), restyled || o.Kind == object.CSS
	}
	for _, m := range u.graph.Modules {
		// Any sheet may hold the text of the one that changed.
		if restyled && m.Object.Kind == object.CSS {
			edited = append(edited, m)
		}
	}
	for _, m := range edited {
		u.modules[m.Index] = u.define(m, u.modules[m.Index])
	}
	return true
}

func (u *unit) isCopied(file *graph.Module) bool {
	return slices.ContainsFunc(u.modules, func(m *module) bool { return m != nil && slices.Contains(m.copied, file.Path) })
}

// findRefresh returns the path of React Refresh's runtime, if the project has it.
func (l *Linker) findRefresh(host graph.Host) []string {
	if l.Refresh != "" {
		return []string{path.Join(l.Refresh, "runtime")}
	}
	if len(l.Entries) > 0 {
		if found, err := host.Resolve(path.Clean(l.Entries[0].Path), "react-refresh/runtime", object.Static); err == nil && found.Kind == resolve.File {
			return []string{found.Path}
		}
	}
	return nil
}

func (u *unit) suggestRefresh() {
	if slices.ContainsFunc(u.graph.Modules, func(m *graph.Module) bool { return path.Base(path.Dir(m.Path)) == "react-dom" }) {
		u.problems = append(u.problems, diag.Warnf("no-react-refresh", diag.Location{}, "an edit to a React component will reload the page").
			WithHint("To keep its state, install the package react-refresh. Under Bazel, name it in js_devserver's react_refresh."))
	}
}
