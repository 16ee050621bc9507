// Package graph finds the modules that entry points reach, and loads their objects.
package graph

import (
	"context"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/resolve"
)

// Host supplies a link with files. It must be safe for concurrent use.
type Host interface {
	Entry(path string) (resolve.Result, error)
	Resolve(importer, specifier string, kind object.ImportKind) (resolve.Result, error)
	Glob(importer, pattern string) ([]resolve.Match, error)
	Load(path string) (*object.Object, error)
}

// Graph is the modules of a bundle. Each comes after those that it imports statically, cycles aside.
type Graph struct {
	Modules []*Module
	Entries []*Module
}

// Module is a file, an external, or a file that a browser field emptied.
type Module struct {
	resolve.Result
	Index   int            // in the graph's Modules
	Object  *object.Object // empty for anything but a file
	Targets []Target       // by import; nil if the file is only copied, or only searched for a name
	// AfterSkipped says that some of its package that would run before it is not loaded, or has no targets.
	AfterSkipped bool
}

// Target is what an import turned out to mean.
type Target struct {
	// Module is nil for the runtime's helpers, an optional import that is missing, a worker, a
	// pattern, and a module without side effects from which nothing is wanted.
	Module  *Module
	Skipped bool
	*Details
}

// Details is what few targets have. It is shared, and never nil.
type Details struct {
	Path    string // of a worker
	Suffix  string // a ?query or #hash
	Matches []Match
}

// Match is one specifier that a pattern can take.
type Match struct {
	Specifier string
	Module    *Module
}

// Empty is the object of a module that has no file.
var Empty = (&object.Object{Header: object.Header{Kind: object.CommonJS, Flags: object.Strict}}).Seal()

// Load loads what the entries reach, on all cores. The result does not depend on timing.
func Load(ctx context.Context, host Host, entries []string) (*Graph, diag.List) {
	return newLoader(ctx, host).load(entries)
}

// Complete loads the same entries again, and skips nothing in the packages that are installed at some folders.
func (g *Graph) Complete(ctx context.Context, host Host, entries []string, packages map[string]bool) (*Graph, diag.List) {
	known := knowingHost{host, map[string]*object.Object{}}
	for _, m := range g.Modules {
		if m.Kind == resolve.File {
			known.objects[m.Path] = m.Object
		}
	}
	l := newLoader(ctx, known)
	l.complete = packages
	return l.load(entries)
}

// knowingHost has some objects already.
type knowingHost struct {
	Host
	objects map[string]*object.Object
}

func (h knowingHost) Load(path string) (*object.Object, error) {
	if o := h.objects[path]; o != nil {
		return o, nil
	}
	return h.Host.Load(path)
}

func (l *loader) load(entries []string) (*Graph, diag.List) {
	var roots []*node
	var problems diag.List
	for _, path := range entries {
		result, err := l.host.Entry(path)
		if err != nil {
			problems = append(problems, diag.From(err, diag.Location{}))
			continue
		}
		roots = append(roots, l.node(result))
		l.wantAll(roots[len(roots)-1])
	}
	l.run()
	if err := l.ctx.Err(); err != nil {
		return nil, diag.List{diag.From(err, diag.Location{})}
	}

	n := numberer{problems: problems, roots: roots, later: roots, skippedIn: map[string]bool{}}
	for i := 0; i < len(n.later); i++ {
		n.visit(n.later[i])
	}
	graph := &Graph{Modules: n.modules}
	for _, root := range roots {
		graph.Entries = append(graph.Entries, &root.Module)
	}
	return graph, n.problems
}

// numberer orders the loaded modules, fills in their targets and gathers their diagnostics.
type numberer struct {
	roots    []*node
	modules  []*Module
	later    []*node // reached other than by a static import
	problems diag.List

	skippedIn map[string]bool // the packages of which something has been skipped so far
	needed    map[*node]bool  // found when first asked for
}

func (n *numberer) visit(from *node) {
	if from.numbered {
		return
	}
	from.numbered = true
	if from.err != nil {
		n.problems = append(n.problems, diag.From(from.err, diag.Location{File: from.Path}))
	}
	if from.asCode {
		n.reportCompiler(from)
	}
	if from.active {
		from.Targets = make([]Target, len(from.edges))
		for i := range from.edges {
			n.follow(from, i)
		}
	}
	if from.NoSideEffects {
		folder := project.InstalledAt(from.Path)
		if from.AfterSkipped = n.skippedIn[folder]; !from.active {
			n.skippedIn[folder] = true
		}
	}
	from.Index = len(n.modules)
	n.modules = append(n.modules, &from.Module)
}

// reportCompiler passes on the compiler's errors, and its warnings about code that the user can change.
func (n *numberer) reportCompiler(from *node) {
	if len(from.Object.Messages) > 0 && (from.Object.Failed() || !project.IsPackaged(from.Path)) {
		n.problems = append(n.problems, from.Object.Diagnostics(from.Path)...)
	}
}

func (n *numberer) follow(from *node, index int) {
	edge, record, target := &from.edges[index], &from.Object.Imports[index], &from.Targets[index]
	target.Details = &edge.Details
	if edge.to != nil && (record.Kind == object.Static || record.Kind == object.Dynamic) {
		n.checkSuffix(from, index)
	}
	switch to := edge.to; {
	case edge.err != nil:
		n.reportUnresolved(from, index)
	case to == nil:
		n.later = append(n.later, edge.matched...)
	case !to.loaded:
		target.Skipped, n.skippedIn[project.InstalledAt(to.Path)] = true, true
	case record.Kind == object.Static:
		target.Module = &to.Module
		n.visit(to)
	default:
		target.Module = &to.Module
		n.later = append(n.later, to)
	}
}

// checkSuffix refuses two URLs for one ES module, which a host would run once for each.
func (n *numberer) checkSuffix(from *node, index int) {
	edge := &from.edges[index]
	to, suffix := edge.to, &edge.Suffix
	if to.suffix == nil {
		to.suffix = suffix
	}
	if *to.suffix != *suffix && to.Object.Kind == object.ESM {
		n.problems = append(n.problems, diag.Errorf(from.Object.Locate(from.Path, from.Object.Spans[index]),
			"%s is also imported as %s, and a bundle holds one instance of a module", to.Path+*suffix, to.Path+*to.suffix).
			WithHint("Give every import of it the same ?query, or export a function that makes the state."))
	}
}
