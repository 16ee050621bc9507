package link

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/resolve"
	"rules_jsld/toolchain/spell"
)

// Chunks that reach each other, and externals, by the host's own import or require.

// nativeDeps lists the chunks that a native chunk imports, in the order that they must run.
func (l *layout) nativeDeps(c *chunk) (list []*chunk) {
	candidates := c.deps
	if c.loader != nil && !l.opts.PreserveModules {
		candidates = c.loader.run
	}
	if slices.Contains(c.providers, l.runtimeHome) && l.ownRuntime {
		list = append(list, l.runtimeHome)
	}
	for _, dep := range slices.Concat(candidates, c.providers) {
		needed := c.loader != nil || l.opts.PreserveModules || slices.Contains(c.providers, dep)
		if needed && !slices.Contains(list, dep) && dep.inner != nil {
			list = append(list, dep)
		}
	}
	return list
}

// writeImports writes an ES file's import statements, and defines what it borrows from Node.
func (l *layout) writeImports(c *chunk, file *block) {
	var borrowed []symbol
	for i := 0; i < len(c.uses); i++ {
		if g := l.made(c.uses[i].symbol); g != nil && g.kind == hostValue {
			g.value, borrowed = l.hostValueOf(g.key), append(borrowed, c.uses[i].symbol)
			l.countUses(c, g.value)
		}
	}
	type statement struct {
		order int
		write func()
	}
	var statements []statement
	if !l.linked {
		for _, dep := range l.nativeDeps(c) {
			order := -1
			if c.loader != nil && !l.opts.PreserveModules {
				order = l.importRank(c, dep, len(c.externals))
			}
			if l.opts.PreserveModules && len(dep.modules) > 0 && len(c.modules) > 0 {
				order = slices.IndexFunc(l.needs[c.modules[0].id], func(n need) bool { return n.module == dep.modules[0] })
				if order < 0 { // It only provides, and the others lead to it in their own time.
					order = math.MaxInt32
				}
			}
			statements = append(statements, statement{order, func() {
				l.importClause(file, l.takenFrom(c, dep), func(s symbol) string { return dep.keys[s] }, l.js("%", l.pathTo(c, dep)))
			}})
		}
	}
	externals := l.externalsOf(c)
	for _, from := range slices.SortedFunc(maps.Keys(externals), func(a, b *module) int { return cmp.Or(a.id-b.id, strings.Compare(a.Path, b.Path)) }) {
		order := math.MaxInt32
		if i := slices.IndexFunc(c.externals, func(e placedExternal) bool { return e.module == from }); i >= 0 {
			order = l.importRank(c, c.externals[i].before, i)
		}
		if l.opts.PreserveModules && len(c.modules) > 0 {
			order = slices.IndexFunc(l.needs[c.modules[0].id], func(n need) bool { return n.module == from })
		}
		statements = append(statements, statement{order, func() { l.importExternal(file, from, externals[from]) }})
	}
	slices.SortStableFunc(statements, func(a, b statement) int { return a.order - b.order })
	for _, s := range statements {
		s.write()
	}
	slices.SortFunc(borrowed, func(a, b symbol) int { return strings.Compare(hostOrder(l.made(a).key), hostOrder(l.made(b).key)) })
	for _, s := range borrowed {
		file.declare(s, l.made(s).value)
	}
}

// importRank orders a root's import statements: by the chunk that they go with, and then among themselves.
func (l *layout) importRank(root, with *chunk, among int) int {
	return slices.Index(append(slices.Clone(root.loader.run), root), with)*(len(root.externals)+1) + among
}

// hostOrder sorts a host value after those that it is made from.
func hostOrder(key string) string {
	if key == "__dirname" || key == "isMain" {
		return "~" + key
	}
	return key
}

// externalsOf lists the externals that a chunk imports, with the symbols that it uses of each.
func (l *layout) externalsOf(c *chunk) map[*module][]symbol {
	externals := map[*module][]symbol{}
	for _, placed := range c.externals {
		externals[placed.module] = nil
	}
	for _, m := range c.modules {
		for _, n := range l.needs[m.id] {
			if n.module.form == external && n.static && n.module.Kind != resolve.Builtin {
				externals[n.module] = nil
			}
		}
	}
	for _, u := range c.uses {
		if l.isExternal(u.symbol) {
			externals[l.owners[u.symbol]] = append(externals[l.owners[u.symbol]], u.symbol)
		}
	}
	return externals
}

func (l *layout) importExternal(file *block, from *module, symbols []symbol) {
	source := l.js("%", spell.Quote(from.Path))
	if attributes := l.attributesOf(from); attributes != "" {
		source = l.js("%~with~%", source, attributes)
	}
	if i := slices.IndexFunc(symbols, func(s symbol) bool { return l.made(s).kind == externalNamespace }); i >= 0 {
		file.statement("import~*~as % from~%", symbols[i], source)
		if symbols = slices.Delete(symbols, i, i+1); len(symbols) == 0 {
			return
		}
	}
	slices.SortFunc(symbols, func(a, b symbol) int { return strings.Compare(l.made(a).key, l.made(b).key) })
	l.importClause(file, symbols, func(s symbol) string { return l.made(s).key }, source)
}

// attributesOf returns the import attributes with which the sources import an external.
func (l *layout) attributesOf(external *module) string {
	if l.attributes == nil {
		l.attributes = map[*module]string{}
		for _, m := range l.modules {
			for i, to := range m.imports {
				if text := m.Object.Imports[i].Attributes; to != nil && text != (object.Text{}) {
					l.attributes[to] = m.Object.Text(text)
				}
			}
		}
	}
	return l.attributes[external]
}

func (l *layout) importClause(file *block, symbols []symbol, keyOf func(symbol) string, source snippet) {
	if len(symbols) == 0 {
		file.statement("import~%", source)
		return
	}
	file.statement("import~{~%~}~from~%", late(func(c *chunk) string {
		items := make([]string, len(symbols))
		for i, s := range symbols {
			items[i] = renamed(spell.Export(keyOf(s)), " as ", c.nameOf(s))
		}
		return strings.Join(items, l.spaced(",~"))
	}), source)
}

func (l *layout) writeExports(c *chunk, file *block) {
	if c.isEntry() && l.opts.PreserveEntrySignatures != "false" {
		for _, source := range l.starsOf(c.loader.root().module).dynamic {
			if source.form == external {
				file.statement("export~*~from~%", spell.Quote(source.Path))
			}
		}
	}
	if len(c.public) == 0 {
		return
	}
	file.statement("export~{~%~}", late(func(c *chunk) string {
		items := make([]string, len(c.public))
		for i, export := range c.public {
			items[i] = renamed(c.nameOf(export.symbol), " as ", spell.Export(export.name))
		}
		return strings.Join(items, l.spaced(",~"))
	}))
}

// requireChunks connects a preserved CommonJS module to the files that it needs. Its getters come
// first, since one of those files may require it back.
func (l *layout) requireChunks(c *chunk) *block {
	b := l.newBlock()
	for _, export := range c.public[len(c.public)-c.extended:] {
		if export.name == "default" {
			b.statement(`Object.defineProperty(exports,~"__esModule",~{~value:~true~})`)
		}
		b.statement("%", l.exportGetter(export.name, l.value(export.target)))
	}
	b.raw(c.early)
	for _, dep := range l.nativeDeps(c) {
		call := l.js("require(%)", l.pathTo(c, dep))
		if symbols := l.takenFrom(c, dep); len(symbols) == 0 {
			b.statement("%", call)
		} else {
			holder := l.temporary(c, "import_"+dep.name)
			b.declare(holder, call)
			c.holders = append(c.holders, heldSymbols{holder, dep, symbols})
		}
	}
	return b
}

// heldSymbols are read as properties of a variable that holds their chunk's exports.
type heldSymbols struct {
	holder   symbol
	provider *chunk
	symbols  []symbol
}
