package link

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/resolve"
)

// wrap puts around a chunk's statements what its format and its way of linking need.
func (l *layout) wrap(c *chunk) {
	file := l.newBlock()
	if l.opts.Format == "esm" {
		l.writeImports(c, file)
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
			c.taken[l.homeOf(u.symbol)] = append(c.taken[l.homeOf(u.symbol)], u.symbol)
		}
	}
	list = c.taken[provider]
	slices.SortFunc(list, func(a, b symbol) int { return strings.Compare(provider.keys[a], provider.keys[b]) })
	return list
}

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
			if l.opts.PreserveModules && len(dep.modules) > 0 && len(c.modules) > 0 {
				order = slices.IndexFunc(l.needs[c.modules[0].id], func(n need) bool { return n.module == dep.modules[0] })
			}
			statements = append(statements, statement{order, func() {
				l.importClause(file, l.takenFrom(c, dep), func(s symbol) string { return dep.keys[s] }, l.js("%", l.pathTo(c, dep)))
			}})
		}
	}
	externals := l.externalsOf(c)
	for _, from := range slices.SortedFunc(maps.Keys(externals), func(a, b *module) int { return cmp.Or(a.id-b.id, strings.Compare(a.Path, b.Path)) }) {
		order := len(l.modules)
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
	source := l.js("%", quote(from.Path))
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
			items[i] = renamed(exportName(keyOf(s)), " as ", c.nameOf(s))
		}
		return strings.Join(items, l.spaced(",~"))
	}), source)
}

func renamed(from, as, to string) string {
	if from == to {
		return from
	}
	return from + as + to
}

func (l *layout) writeExports(c *chunk, file *block) {
	if c.isEntry() && l.opts.PreserveEntrySignatures != "false" {
		for _, source := range l.starsOf(c.loader.root().module).dynamic {
			if source.form == external {
				file.statement("export~*~from~%", quote(source.Path))
			}
		}
	}
	if len(c.public) == 0 {
		return
	}
	file.statement("export~{~%~}", late(func(c *chunk) string {
		items := make([]string, len(c.public))
		for i, export := range c.public {
			items[i] = renamed(c.nameOf(export.symbol), " as ", exportName(export.name))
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

// registryOf is how a linked chunk names the registry.
func (l *layout) registryOf(c *chunk) symbol {
	if c == l.runtimeHome {
		return l.helper("registry")
	}
	return l.temporary(c, "registry")
}

// takeGetters declares the getters that a linked chunk uses of others. Those of a chunk in the same
// cycle may not be there yet, so they are looked up when called.
func (l *layout) takeGetters(c *chunk, b *block, providers []*chunk) {
	for _, provider := range providers {
		symbols := l.takenFrom(c, provider)
		if c.cycle != 0 && provider.cycle == c.cycle {
			for _, s := range symbols {
				b.text(b.open("var "))
				b.code = append(b.code, l.js("%~=~()~=>~%[%]%()", declaration(s), l.registryOf(c), provider.id, dot(provider.keys[s]))...)
			}
			continue
		}
		keyword := b.open("var ")
		if l.opts.Minify {
			keyword = strings.TrimSpace(keyword)
		}
		b.code = append(b.code, l.js("%{~%~}~=~%[%]", keyword, late(func(c *chunk) string {
			items := make([]string, len(symbols))
			for i, s := range symbols {
				items[i] = renamed(key(provider.keys[s]), l.spaced(":~"), c.nameOf(s))
			}
			return strings.Join(items, l.spaced(",~"))
		}), l.registryOf(c), provider.id)...)
	}
}

// offerGetters registers what other linked chunks use of one. Every offer is a getter, whatever it
// holds, so that nothing in an importer depends on how the exporter is written.
func (l *layout) offerGetters(c *chunk) snippet {
	if !l.linked || len(c.offers) == 0 {
		return nil
	}
	getters := make([]snippet, len(c.offers))
	for i, s := range c.offers {
		getters[i] = l.js("%:~()~=>~%", key(c.keys[s]), s)
	}
	return l.js("%[%]~=~{~%~};\n", l.registryOf(c), c.id, l.list(getters))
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
		prefix := map[bool]string{true: "return "}[result != nil || l.linked && !c.isEntry()]
		b.statement("%(%()~=>~{\n%})()", prefix, map[bool]string{true: l.spaced("async~")}[c.awaits], inner.body())
	}
	return b
}

// hashMark stands for a chunk's own hash until that is known, and is as long.
const hashMark = "\x00\x00HASH\x00\x00"

// wrapFactory writes a linked chunk, which is a function for the runtime to call.
func (l *layout) wrapFactory(c *chunk, file *block) {
	head := l.newBlock()
	l.takeGetters(c, head, c.providers)
	parameters := l.js("%", l.registryOf(c))
	if l.passesRequire() {
		parameters = l.js("%,~require", parameters)
	}
	factory := l.js("(%)~=>~{\n%}", parameters, l.scopeOf(c, head, c.result).body())
	switch {
	case l.isClassic():
		file.statement("(self.jsld~=~self.jsld~||~{})[%]~=~%", late(func(c *chunk) string {
			if strings.Contains(c.pattern, "[hash]") {
				return strings.ReplaceAll(quote(escapePath(strings.ReplaceAll(c.pattern, "[hash]", "~hash~"))), "~hash~", hashMark)
			}
			return `"` + hashMark + `"`
		}), factory)
	case l.opts.Loading() == "import":
		file.statement("export default~%", factory)
	default:
		file.statement("module.exports~=~%", factory)
	}
}

// wrapRuntime writes a runtime that entries share: a function from the output folder's URL to the registry.
func (l *layout) wrapRuntime(c *chunk, file *block) {
	factory := l.js("(%~=>~{\n%})", l.temporary(c, "root"), l.scopeOf(c, nil, l.js("%", l.registryOf(c))).body())
	call := l.js("%(%)", factory, l.rootURL())
	switch {
	case l.opts.RuntimeChunk != "shared":
		file.code = factory
	case l.isClassic() || l.opts.Format != "esm" && l.opts.Loading() == "import":
		// Entries that came first have queued up. Those that come later run at once.
		file.statement("((waiting,~registry)~=>~waiting.forEach~&&~waiting.forEach((self[%]~=~{~push:~run~=>~run(registry)~}).push))(self[%]~||~[],~%)",
			l.queueName(), l.queueName(), call)
	case l.opts.Format == "esm":
		file.statement("export default~%", call)
	default:
		file.statement("module.exports~=~%", call)
	}
}

// queueName is the global through which a classic entry meets the runtime's file.
func (l *layout) queueName() string {
	identity := l.opts.UniqueName
	for _, c := range l.entries {
		identity += "\x00" + c.loader.root().module.Path
	}
	return quote("jsld-" + shortHash([]byte(identity)))
}

// embeddedRuntime is the expression by which an entry makes the runtime, or finds the one that
// another entry of the bundle made on the same page.
func (l *layout) embeddedRuntime() snippet {
	text := late(func(*chunk) string { return l.runtimeHome.embedded })
	if len(l.entries) == 1 || !l.loadsChunks() {
		return l.js("%(%)", text, l.rootURL())
	}
	name := late(func(*chunk) string { return quote("jsld-" + shortHash([]byte(l.queueName()+l.runtimeHome.embedded))) })
	return l.js("((make,~root,~key~=~%~+~root)~=>~globalThis[key]~=~globalThis[key]~||~make(root))(%,~%)", name, text, l.rootURL())
}

// splitProviders parts the runtime from the other chunks that an entry uses, which must run before it looks at them.
func (l *layout) splitProviders(c *chunk) (runtime, others []*chunk) {
	for _, provider := range c.providers {
		if provider == l.runtimeHome {
			runtime = append(runtime, provider)
		} else {
			others = append(others, provider)
		}
	}
	return runtime, others
}

func (l *layout) needsRuntime(c *chunk) bool {
	return l.ownRuntime && len(c.providers)+len(c.offers) > 0
}

func (l *layout) wrapModuleEntry(c *chunk, file *block) {
	factories := make([]symbol, len(c.loader.run))
	for i, dep := range c.loader.run {
		factories[i] = l.temporary(c, "chunk_"+strconv.Itoa(i))
		file.statement("import % from~%", factories[i], l.pathTo(c, dep))
	}
	if l.needsRuntime(c) && l.opts.RuntimeChunk == "shared" {
		file.statement("import % from~%", l.registryOf(c), l.pathTo(c, l.runtimeHome))
	} else if l.needsRuntime(c) {
		file.declare(l.registryOf(c), l.embeddedRuntime())
	}
	runtime, others := l.splitProviders(c)
	l.takeGetters(c, file, runtime)
	for i, dep := range c.loader.run {
		file.statement("%(%,~%)()", l.helper("receive"), dep.id, factories[i])
	}
	l.takeGetters(c, file, others)
	file.raw(c.outer.statements())
	file.raw(l.offerGetters(c))
	file.raw(c.inner.statements())
}

func (l *layout) wrapScriptEntry(c *chunk, file *block) {
	runtime, others := l.splitProviders(c)
	head := l.newBlock()
	l.takeGetters(c, head, others)
	body := l.scopeOf(c, head, nil)
	if l.needsRuntime(c) {
		body = l.afterRuntime(c, runtime, body)
	}
	hasExports := len(c.public)+len(c.loader.root().stars) > 0
	if l.opts.Format == "cjs" {
		file.raw(body.statements())
		return
	}
	code := body.body()
	if hasExports || l.opts.Format == "umd" || l.opts.GlobalName != "" {
		code = l.js("var module~=~{~exports:~{}~},~exports~=~module.exports;\n(()~=>~{\n%})();\nreturn module.exports", code)
	}
	if l.opts.Format == "iife" {
		file.statement("%(()~=>~{\n%})()", l.globalTarget(), code)
		l.checkGlobals()
		return
	}
	var names, globals []string
	for _, path := range slices.Sorted(maps.Keys(l.externals)) {
		if l.externals[path].Kind != resolve.Builtin {
			names = append(names, ","+quote(path))
			globals = append(globals, quote(path)+l.spaced(":~")+"globalThis"+dottedPath(cmp.Or(l.opts.Globals[path], path)))
		}
	}
	file.statement(`(factory~=>~typeof exports~==~"object"~&&~typeof module~==~"object"~?~module.exports~=~factory(require)~:`+
		`~typeof define~==~"function"~&&~define.amd~?~define(["require"%],~factory)~:~%factory(name~=>~({~%~})[name]))(require~=>~{`+"\n%})",
		strings.Join(names, ""), l.globalTarget(), strings.Join(globals, l.spaced(",~")), code)
	l.checkGlobals()
}

// afterRuntime runs an entry's statements once it has the runtime, and the chunks that it needs.
func (l *layout) afterRuntime(c *chunk, runtime []*chunk, body *block) *block {
	b := l.newBlock()
	isQueued := l.opts.RuntimeChunk == "shared" && (l.isClassic() || l.opts.Loading() == "import")
	if l.opts.RuntimeChunk != "shared" {
		b.declare(l.registryOf(c), l.embeddedRuntime())
	} else if !isQueued {
		b.declare(l.registryOf(c), l.js("require(%)", l.pathTo(c, l.runtimeHome)))
	}
	l.takeGetters(c, b, runtime)
	var ids []snippet
	for _, dep := range c.loader.run {
		ids = append(ids, l.js("%", dep.id))
	}
	switch {
	case ids == nil:
		b.statement("(()~=>~{\n%})()", body.body())
	case l.opts.Loading() == "async-node" && l.opts.Format == "cjs":
		b.statement("module.exports~=~%([%],~()~=>~{\nvar module~=~{~exports~};\n(()~=>~{\n%})();\nreturn module.exports\n})", l.helper("start"), l.list(ids), body.body())
	default:
		b.statement("%([%],~()~=>~{\n%})", l.helper("start"), l.list(ids), body.body())
	}
	if !isQueued {
		return b
	}
	queued := l.newBlock()
	queued.statement("(self[%]~=~self[%]~||~[]).push(%~=>~{\n%})", l.queueName(), l.queueName(), l.registryOf(c), b.body())
	if l.opts.Loading() == "import-scripts" {
		queued.statement("importScripts(new URL(%,~location.href).href)", l.pathTo(c, l.runtimeHome))
	}
	return queued
}

// globalTarget is the start of the assignment to the global name, which makes the objects on its way.
func (l *layout) globalTarget() string {
	if l.opts.GlobalName == "" {
		return ""
	}
	names := strings.Split(l.opts.GlobalName, ".")
	target, path := "globalThis", "globalThis"
	for _, name := range names[:len(names)-1] {
		path += dot(name)
		target = "(" + target + dot(name) + l.spaced("~=~") + path + l.spaced("~||~{})")
	}
	return target + dot(names[len(names)-1]) + l.spaced("~=~")
}

func (l *layout) checkGlobals() {
	for _, m := range l.modules {
		if m.form == external && l.included[m.id] || m.wraps != nil && m.wraps.form == external && l.included[m.id] {
			if l.opts.Platform == "browser" && l.opts.Globals[m.Path] == "" {
				l.report(diag.Warnf("missing-global", diag.Location{}, "no global variable is named for the external %q, and a page has no require()", m.Path).
					WithHint("Name one in globals, as %s=Name.", m.Path))
			}
		}
	}
}
