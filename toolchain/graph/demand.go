package graph

import (
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
)

// A module whose package says that it has no side effects is loaded only when one of its exports is
// wanted. So importing one component from a barrel of hundreds compiles one. Every rule here only
// ever adds to what is loaded, which is why the order of arrival does not matter.

// demand asks a module for an export, and perhaps for members of it if it is a namespace.
type demand struct {
	name, members string
	called        bool
	receiver      *node // the namespace that the call passes as this
}

// Past this many demands times imports, a barrel's stars are loaded whole rather than searched for each.
const maxSearches = 1 << 15

// activate follows the imports of a module that may run.
func (l *loader) activate(n *node) {
	if n.active {
		return
	}
	n.active, n.asCode = true, true
	if l.request(n); !n.loaded {
		return
	}
	lazy := false
	for i := range n.edges {
		e, kind := &n.edges[i], n.Object.Imports[i].Kind
		for _, to := range e.matched {
			l.wantAll(to)
		}
		switch {
		case e.to == nil:
		case kind == object.URL:
			l.request(e.to)
		case kind == object.Static && e.to.NoSideEffects && !isStyles(e.to.Path) && (l.complete == nil || !l.complete[project.InstalledAt(e.to.Path)]):
			lazy = true
		default:
			l.wantAll(e.to)
		}
	}
	if !lazy {
		return
	}
	o := n.Object
	for i := range o.Refs {
		if ref := &o.Refs[i]; ref.Kind == object.SymbolRef && ref.Role != object.Described && o.Symbols[ref.Index].Kind.IsImport() {
			steps := int(ref.Steps)
			if ref.Role == object.Write {
				steps = max(steps-1, 0)
			}
			l.wantThrough(n, &o.Symbols[ref.Index], demand{members: o.Path(ref, steps), called: ref.Role == object.Call})
		}
	}
	for i := range o.Symbols {
		if symbol := &o.Symbols[i]; symbol.Flags&object.Pinned != 0 && symbol.Kind.IsImport() {
			l.wantThrough(n, symbol, demand{})
		}
	}
}

// Importing a style sheet is always for its effect, whatever its package says.
func isStyles(path string) bool { return strings.HasSuffix(path, ".css") }

// wantAll asks for every export of a module.
func (l *loader) wantAll(n *node) {
	if n == nil || n.everything {
		return
	}
	n.everything = true
	if l.activate(n); !n.loaded || n.Object.Kind == object.CommonJS {
		return
	}
	o := n.Object
	for _, export := range o.Exports {
		if symbol := &o.Symbols[export.Symbol]; symbol.Kind.IsImport() {
			l.wantThrough(n, symbol, demand{})
		}
	}
	for i := range o.Imports {
		if o.Imports[i].Flags&object.Star != 0 {
			l.wantAll(n.edges[i].to)
		}
	}
}

// wantThrough passes a demand on to the module that an imported symbol comes from.
func (l *loader) wantThrough(n *node, symbol *object.Symbol, d demand) {
	to := n.edges[symbol.Import].to
	switch {
	case to == nil:
		l.wantAll(d.receiver)
	case symbol.Kind == object.Imported:
		d.name = n.Object.Text(symbol.Value)
		l.want(to, d)
	case d.members == "":
		l.wantAll(to)
	default:
		d.name, d.members, _ = strings.Cut(d.members, ".")
		if d.called && d.members == "" {
			d.receiver = to
		}
		l.want(to, d)
	}
}

// want asks a module for one export.
func (l *loader) want(n *node, d demand) {
	if d.receiver == nil && !n.NoSideEffects || n.demands[d] {
		return // Everything of such a module is wanted by whatever imports it.
	}
	if n.demands == nil {
		n.demands = map[demand]bool{}
	}
	n.demands[d], n.asCode = true, true
	if l.request(n); !n.loaded {
		return
	}
	o := n.Object
	if o.Kind != object.ESM || o.Flags&object.Script != 0 {
		l.wantAll(n)
		l.wantAll(d.receiver)
		return
	}
	if export, found := o.Export(d.name); found {
		l.activate(n)
		if symbol := &o.Symbols[export.Symbol]; symbol.Kind.IsImport() {
			l.wantThrough(n, symbol, d)
		} else if symbol.Flags&object.IgnoresThis == 0 {
			l.wantAll(d.receiver)
		}
		return
	}
	for i := range o.Imports {
		if to := n.edges[i].to; o.Imports[i].Flags&object.Star != 0 && to != nil {
			if l.activate(n); len(n.demands)*len(o.Imports) > maxSearches {
				l.wantAll(n)
				l.wantAll(d.receiver)
				return
			}
			l.want(to, d)
		}
	}
}
