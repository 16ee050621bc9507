package link

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// Names are chosen chunk by chunk, so that an edit in one leaves the others' bytes alone.

// glueGlobals are the globals that generated code mentions.
var glueGlobals = strings.Fields(`Object URL globalThis self document location require module exports define process
	importScripts BigInt RegExp Promise WeakMap WeakSet Symbol __filename __dirname`)

// pin is a name that direct eval may look up.
type pin struct {
	symbol symbol
	name   string
	by     *module
}

// pinImports makes the imports of a module with direct eval visible under their own names. One that
// cannot simply be given the name is copied to a variable that has it.
func (l *layout) pinImports(m *module, define func(symbol, snippet)) {
	c := l.chunkOf[m.id]
	for _, i := range m.pinned {
		declared := &m.Object.Symbols[i]
		name, t := m.Object.Text(declared.Name), target{symbol: m.symbol(i)}
		if declared.Kind.IsImport() {
			t = l.importOf(m, i)
		}
		isPinned := slices.ContainsFunc(c.pins, func(p pin) bool { return p.symbol == t.symbol && p.name != name })
		isAway := l.opts.Format != "esm" || l.linked
		if isAway = isAway && t.symbol != 0 && !l.isExternal(t.symbol) && l.homeOf(t.symbol) != c; t.member != "" || isPinned || isAway {
			if l.flags(t.symbol)&object.Assigned != 0 {
				l.report(diag.Errorf(m.locate(m.Object.SymbolSpan(i)), "direct eval in this module could not see changes to the import %q", name).
					WithHint("Use indirect eval, as in (0, eval)(code), or new Function, and pass what the code needs."))
			}
			copied := l.temporary(c, "eval "+m.Path+" "+name)
			define(copied, l.value(t))
			t.symbol = copied
		}
		if t.symbol != 0 {
			c.pins = append(c.pins, pin{t.symbol, name, m})
		}
	}
}

// namer hands out the names of one scope.
type namer struct {
	*layout
	taken    map[string]bool
	suffixes map[string]int
	// For minified names: next[i] leads towards the first free number from i on.
	next      []int32
	numbering bool // the names being tried are already past those of inner scopes
}

// name names the chunk's symbols, and then those that are local to each CommonJS module in it.
func (l *layout) name(c *chunk) (problems diag.List) {
	outer := namer{layout: l, taken: map[string]bool{}}
	modules := c.modules
	if c == l.runtimeHome {
		modules = append(slices.Clone(modules), l.runtime)
	}
	for _, m := range modules {
		for _, global := range m.Object.Globals {
			outer.taken[m.Object.Text(global)] = true
		}
	}
	for _, p := range c.pins {
		if u := &c.uses[c.useIndex[p.symbol]]; u.name != p.name {
			if outer.taken[p.name] || u.name != "" {
				problems = append(problems, diag.Errorf(diag.Location{File: p.by.Path},
					"direct eval in this module may use the name %q, which means something else to another module of its chunk", p.name).
					WithHint("Rename it, or use indirect eval, as in (0, eval)(code)."))
			}
			u.name, outer.taken[p.name] = p.name, true
		}
	}
	for _, name := range glueGlobals {
		outer.taken[name] = true
	}

	var shared []*use
	locals := map[*module][]*use{}
	for i := range c.uses {
		u := &c.uses[i]
		if m := l.owners[u.symbol]; m.form == commonJS && l.declared(u.symbol) != nil {
			if locals[m] = append(locals[m], u); l.flags(u.symbol)&object.Pinned != 0 {
				u.name = l.nameOf(u.symbol)
				outer.taken[u.name] = true
			}
		} else {
			shared = append(shared, u)
		}
	}
	for _, held := range c.holders {
		holder := &c.uses[c.useIndex[held.holder]]
		for _, s := range held.symbols {
			u := &c.uses[c.useIndex[s]]
			holder.slots, holder.nested = max(holder.slots, u.slots), append(holder.nested, u.nested...)
		}
	}
	outer.assign(shared)
	l.spellAccess(c)
	for _, m := range c.modules {
		if m.form == commonJS {
			l.nameLocals(c, m, locals[m])
		}
	}
	return problems
}

// spellAccess writes how the chunk reads symbols that are neither its own nor imported as variables.
func (l *layout) spellAccess(c *chunk) {
	for i := range c.uses {
		u := &c.uses[i]
		if u.text = u.name; l.isMadeOnUse(u.symbol) {
			u.text += "()"
		} else if l.linked {
			if home := l.homeOf(u.symbol); home != nil && home != c {
				u.text += "()"
			}
		}
	}
	for _, held := range c.holders {
		for _, s := range held.symbols {
			u := &c.uses[c.useIndex[s]]
			u.name = c.nameOf(held.holder)
			u.text, u.isMember = u.name+spell.Dot(held.provider.keys[s]), true
		}
	}
}

// nameLocals names a CommonJS module's variables, which need only avoid what that module uses.
func (l *layout) nameLocals(c *chunk, m *module, locals []*use) {
	inner := namer{layout: l, taken: map[string]bool{}}
	for _, global := range m.Object.Globals {
		inner.taken[m.Object.Text(global)] = true
	}
	avoid := func(s symbol) {
		if name := c.nameOf(s); name != "" {
			inner.taken[name] = true
		}
	}
	l.eachLiveRef(m, func(_ *object.Ref, b *binding) { b.eachSymbol(avoid) })
	for _, needed := range l.lazyNeeds(m) {
		avoid(l.generatedIDs[generatedKey{needed, startFunction, ""}])
	}
	for _, name := range l.evalParameters(m) {
		avoid(l.generatedIDs[generatedKey{l.runtime, hostValue, name}])
	}
	for _, name := range glueGlobals {
		inner.taken[name] = inner.taken[name] || name != "module" && name != "exports"
	}
	inner.assign(locals)
	for _, u := range locals {
		u.text = u.name
	}
}

func (n *namer) assign(uses []*use) {
	// Names that a program can see come first, and of the rest the busiest get the shortest.
	if !n.opts.Minify || n.opts.KeepNames {
		for _, u := range uses {
			if name := n.nameOf(u.symbol); u.name == "" && n.flags(u.symbol)&(object.NamesValue|object.Default) == object.NamesValue &&
				n.owners[u.symbol] != n.runtime && n.isFree(u, name) {
				u.name, n.taken[name] = name, true
			}
		}
	}
	if n.opts.Minify {
		slices.SortStableFunc(uses, func(a, b *use) int { return cmp.Compare(b.count, a.count) })
	}
	for _, u := range uses {
		switch {
		case u.name != "":
		case n.opts.Minify:
			u.name = n.shortName(u)
		default:
			u.name = n.longName(u)
		}
	}
}

func (n *namer) isFree(u *use, name string) bool {
	// A hole may be the target of a for-of loop, which cannot be async.
	if n.taken[name] || object.IsReserved(name) || name == "async" {
		return false
	}
	for i := 0; i < int(u.slots) && len(name) <= 3 && !n.numbering; i++ {
		if object.ShortName(i) == name {
			return false
		}
	}
	hash := object.NameHash(name)
	return !slices.ContainsFunc(u.nested, func(inner []uint32) bool {
		_, captured := slices.BinarySearch(inner, hash)
		return captured
	})
}

func (n *namer) longName(u *use) string {
	base := n.nameOf(u.symbol)
	name := base
	if n.suffixes == nil {
		n.suffixes = map[string]int{}
	}
	for !n.isFree(u, name) {
		n.suffixes[base] = max(n.suffixes[base], 1) + 1
		name = base + strconv.Itoa(n.suffixes[base])
	}
	n.taken[name] = true
	return name
}

// shortName returns the first minified name that no inner scope around a use has taken.
func (n *namer) shortName(u *use) string {
	n.numbering = true
	for number := n.firstFree(int32(u.slots)); ; number = n.firstFree(number + 1) {
		name := object.ShortName(int(number))
		if n.isFree(u, name) {
			n.next[number]++
			return name
		}
	}
}

func (n *namer) firstFree(number int32) int32 {
	for {
		for int(number)+1 >= len(n.next) {
			n.next = append(n.next, int32(len(n.next)))
		}
		after := n.next[number]
		if after == number {
			return number
		}
		if int(after) < len(n.next) {
			n.next[number] = n.next[after]
		}
		number = after
	}
}
