package link

import (
	"slices"
	"strings"
)

// wrap puts around a chunk's statements what its format and its way of linking need.
func (l *layout) wrap(c *chunk) {
	file := l.newBlock()
	if l.opts.Format == "esm" {
		l.writeImports(c, file)
	}
	if c.classic != nil {
		l.importClassic(c, file)
	}
	switch {
	case !l.linked && l.opts.Format == "esm":
		file.raw(c.outer.statements())
		file.raw(c.inner.statements())
	case !l.linked:
		file.raw(l.scopeOf(c, l.requireChunks(c), nil).statements())
	case c == l.runtimeHome && l.ownRuntime:
		l.wrapRuntime(c, file)
	case !c.isEntry():
		l.wrapFactory(c, file)
	case l.opts.Format == "esm":
		l.wrapModuleEntry(c, file)
	default:
		l.wrapScriptEntry(c, file)
	}
	if l.opts.Format == "esm" {
		l.writeExports(c, file)
	}
	c.text = file.statements()
	for _, p := range c.text {
		if p.symbol != 0 {
			c.addUse(p.symbol).count--
		}
	}
}

// declaration is a symbol's own name, where the chunk would otherwise reach it through a getter.
func declaration(s symbol) late { return func(c *chunk) string { return c.nameOf(s) } }

// takenFrom lists the symbols that a chunk uses of another, in the order of their keys.
func (l *layout) takenFrom(c, provider *chunk) (list []symbol) {
	if c.taken == nil {
		c.taken = map[*chunk][]symbol{}
		for _, u := range c.uses {
			from := l.providerOf(c, u.symbol)
			c.taken[from] = append(c.taken[from], u.symbol)
		}
	}
	list = c.taken[provider]
	slices.SortFunc(list, func(a, b symbol) int { return strings.Compare(provider.keys[a], provider.keys[b]) })
	return list
}

func renamed(from, as, to string) string {
	if from == to {
		return from
	}
	return from + as + to
}

// scopeOf joins a chunk's statements into a function's body, after some that connect it.
func (l *layout) scopeOf(c *chunk, head *block, result snippet) *block {
	b := l.newBlock()
	if !c.sloppy && !l.isModuleFile(c) {
		b.statement(`"use strict"`)
	}
	isSplit := c.sloppy && c.strict || c.awaits
	if head != nil && !(isSplit && !l.linked) {
		b.raw(head.statements())
		head = nil
	}
	b.raw(c.outer.statements())
	inner := b
	if isSplit {
		if inner = l.newBlock(); c.sloppy && c.strict {
			inner.statement(`"use strict"`)
		}
	}
	if head != nil {
		inner.raw(head.statements())
	}
	inner.raw(l.offerGetters(c))
	inner.raw(c.inner.statements())
	if result != nil {
		inner.statement("return %", result)
	}
	if isSplit {
		call := "(()~=>~{\n%})()"
		if c.awaits {
			call = "(async~()~=>~{\n%})()"
		}
		if result != nil || l.linked && !c.isEntry() {
			call = "return " + call
		}
		b.statement(call, inner.body())
	}
	return b
}
