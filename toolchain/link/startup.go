package link

import (
	"strconv"

	"rules_jsld/toolchain/spell"
)

// How a linked entry gets the runtime, and the chunks that must run before it.

// wrapRuntime writes a runtime that entries share. In a file of its own it gives them the registry.
// To be embedded in each, it is a function from the output folder's URL to the registry.
func (l *layout) wrapRuntime(c *chunk, file *block) {
	if l.queuesEntries() {
		c.inner.statement("%(%)", l.helper("serveEntries"), l.queueKey(l.js(`%("./")`, l.helper("nearbyURL"))))
		file.statement("(()~=>~{\n%})()", l.scopeOf(c, nil, nil).body())
		return
	}
	switch body := l.scopeOf(c, nil, l.js("%", l.registryOf(c))).body(); {
	case l.embedsRuntime():
		file.code = l.js("(%~=>~{\n%})", l.temporary(c, "root"), body)
	case l.opts.Format == "esm":
		file.statement("export default~(()~=>~{\n%})()", body)
	default:
		file.statement("module.exports~=~(()~=>~{\n%})()", body)
	}
}

// embedsRuntime reports whether each entry has a copy of the runtime, of which the first to run is used.
func (l *layout) embedsRuntime() bool {
	return l.ownRuntime && l.linked && l.opts.RuntimeChunk != "shared"
}

// queuesEntries reports whether the runtime has a file of its own, which entries cannot import or require.
func (l *layout) queuesEntries() bool {
	return l.opts.RuntimeChunk == "shared" && l.opts.Format != "esm" && !l.readsDisk()
}

// bundleName tells a bundle from others in the same folder, and no edit to a module changes it.
func (l *layout) bundleName() string {
	identity := l.opts.UniqueName
	for _, c := range l.entries {
		identity += "\x00" + c.pattern + "\x00" + c.loader.root().module.Path
	}
	return "jsld-" + spell.Hash([]byte(identity))
}

// queueKey names the global through which classic entries meet the runtime's file. A unique name
// stands in for the folder, so that a page can inline some of its files. A worker has one folder.
func (l *layout) queueKey(folder snippet) snippet {
	if l.opts.UniqueName != "" || l.opts.Loading() == "import-scripts" {
		return l.js("%", spell.Quote(l.bundleName()))
	}
	return l.js("%~+~%", spell.Quote(l.bundleName()), folder)
}

// embeddedRuntime is the expression by which an entry makes the runtime, or finds the one that
// another entry of the bundle made on the same page.
func (l *layout) embeddedRuntime() snippet {
	text := late(func(*chunk) string { return l.runtimeHome.embedded })
	if len(l.entries) == 1 || !l.loadsChunks() {
		return l.js("%(%)", text, l.folderURL())
	}
	name := late(func(*chunk) string {
		return spell.Quote("jsld-" + spell.Hash([]byte(l.bundleName()+l.runtimeHome.embedded)))
	})
	return l.js("((make,~root,~key~=~%~+~root)~=>~globalThis[key]~=~globalThis[key]~||~make(root))(%,~%)", name, text, l.folderURL())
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
	if c == l.runtimeHome && l.loadsChunks() && l.passesRequire() {
		c.outer.statement("%.require~=~require", l.registryOf(c))
	}
	body := l.scopeOf(c, head, nil)
	if l.needsRuntime(c) {
		body = l.afterRuntime(c, runtime, body)
	}
	l.wrapFormat(c, file, body)
}

// afterRuntime runs an entry's statements once it has the runtime, and the chunks that it needs.
func (l *layout) afterRuntime(c *chunk, runtime []*chunk, body *block) *block {
	b := l.newBlock()
	if l.opts.RuntimeChunk != "shared" {
		b.declare(l.registryOf(c), l.embeddedRuntime())
	} else if !l.queuesEntries() {
		b.declare(l.registryOf(c), l.js("require(%)", l.pathTo(c, l.runtimeHome)))
	}
	if l.loadsChunks() && l.passesRequire() {
		b.statement("%.require~=~require", l.registryOf(c))
	}
	l.takeGetters(c, b, runtime)
	var ids []snippet
	for _, dep := range c.loader.run {
		if l.readsDisk() {
			b.statement("%(%,~require(%))()", l.helper("receive"), dep.id, l.pathTo(c, dep))
		} else {
			ids = append(ids, l.js("%", dep.id))
		}
	}
	if ids == nil {
		b.statement("(()~=>~{\n%})()", body.body())
	} else {
		b.statement("%([%],~()~=>~{\n%})", l.helper("start"), l.list(ids), body.body())
	}
	if !l.queuesEntries() {
		return b
	}
	queued := l.newBlock()
	queued.statement("((key,~run)~=>~(self[key]~=~self[key]~||~[]).push(run))(%,~%~=>~{\n%})", l.queueKey(l.folderURL()), l.registryOf(c), b.body())
	if l.opts.Loading() == "import-scripts" {
		queued.statement("self[%].folder~=~%", l.queueKey(nil), l.folderURL())
		queued.statement("importScripts(new URL(%,~location.href).href)", l.pathTo(c, l.runtimeHome))
	}
	return queued
}
