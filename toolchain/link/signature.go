package link

import (
	"slices"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// What the file of a root shows to whoever loads it.

// exposeRoot decides what a root's chunk exports or returns.
func (l *layout) exposeRoot(c *chunk) {
	if c.loader == nil {
		return
	}
	r := c.loader.root()
	value := l.js("%", r.view)
	if c.loader.onDemand {
		var starters []snippet
		for _, r := range c.loader.roots {
			starters = append(starters, l.js("()~=>~%", l.startRoot(r)))
		}
		value = l.js("[%]", l.list(starters))
	}
	switch {
	case r.isEntry:
		c.public = slices.Clone(r.exports)
	case l.copiesExports(r):
		c.result = l.copiedExports(r.view)
	case l.linked || l.viewed[r.view]:
		c.result = value
	default:
		c.public = slices.Clone(l.viewExports(r.view))
	}
}

func (l *layout) copiedExports(view symbol) snippet {
	var properties []snippet
	for _, export := range l.viewExports(view) {
		properties = append(properties, l.js("%:~%", spell.Key(export.name), l.value(export.target)))
	}
	values := l.js("{~__proto__:~null,~%~}", l.list(properties))
	if l.made(view).kind == partialObject {
		return values
	}
	return l.js("%(%)", l.helper("fixedNamespace"), values)
}

// replacesExports reports whether a chunk is a CommonJS entry, whose module.exports becomes the file's.
func (l *layout) replacesExports(c *chunk) bool {
	return l.opts.Format != "esm" && c.isEntry() && c.loader.root().module.form == interop && c.public != nil
}

func (l *layout) isLiveValue(t target) bool {
	return t.member != "" || l.flags(t.symbol)&object.Assigned != 0
}

// exportEarly defines the CommonJS exports that can change, in the form that Node detects.
func (l *layout) exportEarly(c *chunk) {
	if l.opts.Format == "esm" || len(c.public) == 0 || l.replacesExports(c) {
		return
	}
	b := c.inner
	if l.opts.PreserveModules {
		b = l.newBlock()
		defer func() { c.early = b.statements() }()
	}
	b.statement(`Object.defineProperty(exports,~"__esModule",~{~value:~true~})`)
	for _, export := range c.public {
		if (l.isLiveValue(export.target) || export.name == "__proto__" || l.opts.PreserveModules) && export.name != "__esModule" {
			b.statement("%", l.exportGetter(export.name, l.value(export.target)))
		}
	}
}

func (l *layout) exportGetter(name string, value snippet) snippet {
	return l.js("Object.defineProperty(exports,~%,~{~enumerable:~true,~get()~{~return %~}~})", spell.Quote(name), value)
}

// exportLate writes what must follow a root's modules.
func (l *layout) exportLate(c *chunk) {
	if c.isEntry() && l.hinted {
		c.inner.statement("%(%,~0),~%(%,~1)", l.helper("hint"), idOf(c), l.helper("hint"), idOf(c))
	}
	if c.result != nil && !l.linked {
		view := l.temporary(c, "view")
		c.inner.declare(view, c.result)
		c.public, c.result = []export{{viewKey, target{symbol: view}}}, nil
		if l.opts.Format != "esm" {
			c.inner.statement("exports.%~=~%", viewKey, view)
			return
		}
	}
	switch {
	case l.opts.Format == "esm":
		l.nameExports(c)
	case c.awaits && (len(c.public) > 0 || l.opts.PreserveModules):
		l.refuseAsyncExports(c)
	case l.replacesExports(c):
		c.inner.statement("module.exports~=~%", l.value(c.public[0].target))
	default:
		for _, export := range c.public {
			if !l.isLiveValue(export.target) && export.name != "__proto__" && export.name != "__esModule" && !l.opts.PreserveModules {
				c.inner.statement("exports%~=~%", spell.Dot(export.name), export.symbol)
			}
		}
		if c.isEntry() {
			for _, source := range l.unambiguous(c.loader.root().module, c.loader.root().stars) {
				c.inner.statement("%(exports,~%)", l.helper("exportAll"), source)
			}
		}
	}
}

// nameExports gives each export that is not a variable of the chunk one, since only those can be exported.
func (l *layout) nameExports(c *chunk) {
	for i, export := range c.public {
		borrowed := l.linked && !l.isExternal(export.symbol) && l.homeOf(export.symbol) != c
		if borrowed && l.flags(export.symbol)&object.Assigned != 0 {
			l.report(diag.Errorf(diag.Location{File: c.loader.root().module.Path},
				"the export %q changes, and is in a chunk that the runtime loads, so the entry cannot keep it live", export.name).
				WithHint("Export a function that returns it, or set preserve_entry_signatures to false."))
		}
		if export.member != "" || borrowed || l.isMadeOnUse(export.symbol) {
			copied := l.temporary(c, "export_"+export.name)
			c.inner.declare(copied, l.value(export.target))
			c.public[i].target = target{symbol: copied}
		}
	}
}

func (l *layout) refuseAsyncExports(c *chunk) {
	modules := c.modules
	if c.loader != nil {
		modules = c.loader.members
	}
	m := modules[slices.IndexFunc(modules, func(m *module) bool { return m.has(object.TopLevelAwait) })]
	l.report(diag.Errorf(m.locateAwait(),
		"top-level await cannot finish before the exports of %s output are read", l.opts.Format).
		WithHint("Choose the format esm, or move the await into a function."))
}
