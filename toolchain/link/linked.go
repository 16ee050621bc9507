package link

import (
	"strconv"
	"strings"

	"rules_jsld/toolchain/spell"
)

// Chunks that reach each other through the runtime's registry.

// registryOf is how a linked chunk names the registry.
func (l *layout) registryOf(c *chunk) symbol {
	if c == l.runtimeHome {
		return l.helper("registry")
	}
	return l.temporary(c, "registry")
}

// offerKey spells the key of a getter. A number needs no quotes.
func offerKey(name string) string {
	if _, err := strconv.Atoi(name); err == nil {
		return name
	}
	return spell.Key(name)
}

// takeGetters declares the getters that a linked chunk uses of others. Those of a chunk in the same
// cycle may not be there yet, so they are looked up when called.
func (l *layout) takeGetters(c *chunk, b *block, providers []*chunk) {
	for _, provider := range providers {
		symbols := l.takenFrom(c, provider)
		if c.cycle != 0 && provider.cycle == c.cycle {
			for _, s := range symbols {
				b.text(b.open("var "))
				b.add(l.js("%~=~()~=>~%[%]%()", declaration(s), l.registryOf(c), provider.id, spell.Dot(provider.keys[s]))...)
			}
			continue
		}
		keyword := b.open("var ")
		if l.opts.Minify {
			keyword = strings.TrimSpace(keyword)
		}
		b.add(l.js("%{~%~}~=~%[%]", keyword, late(func(c *chunk) string {
			items := make([]string, len(symbols))
			for i, s := range symbols {
				items[i] = renamed(offerKey(provider.keys[s]), l.spaced(":~"), c.nameOf(s))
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
		getters[i] = l.js("%:~()~=>~%", offerKey(c.keys[s]), s)
	}
	return l.js("%[%]~=~{~%~};\n", l.registryOf(c), c.id, l.list(getters))
}

// hashMark stands for a chunk's own hash until that is known, and is as long.
const hashMark = "\x00\x00HASH\x00\x00"

// wrapFactory writes a linked chunk, which is a function for the runtime to call.
func (l *layout) wrapFactory(c *chunk, file *block) {
	head := l.newBlock()
	if l.passesRequire() {
		head.statement("var~{~require~}~=~%", l.registryOf(c))
	}
	l.takeGetters(c, head, c.providers)
	factory := l.js("%~=>~{\n%}", l.registryOf(c), l.scopeOf(c, head, c.result).body())
	switch {
	case l.isClassic():
		file.statement("(self.jsld~=~self.jsld~||~{})[%]~=~%", late(func(c *chunk) string { return classicKey(c, hashMark) }), factory)
	case l.opts.Loading() == "import":
		file.statement("export default %", factory)
	default:
		file.statement("module.exports~=~%", factory)
	}
}

// classicKey is where a classic chunk leaves its factory. It holds the chunk's hash, so two bundles
// on a page share a key only if they have the same factory, which each calls with its own registry.
func classicKey(c *chunk, hash string) string {
	if !c.isHashed() {
		return `"` + hash + `"`
	}
	return strings.ReplaceAll(spell.Quote(spell.URLPath(c.pattern)), spell.URLPath(hashSlot), hash)
}

// passesRequire reports whether linked chunks get their require function from the entry.
func (l *layout) passesRequire() bool {
	return l.opts.Format != "esm" && (l.opts.Format != "iife" || l.opts.Platform == "node")
}
