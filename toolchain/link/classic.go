package link

import (
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// An ES module is strict throughout, so CommonJS that relies on sloppy mode goes into a classic
// script beside its chunk. The script shares the chunk's names, and each module in it is a function
// from those that it uses to its body.

// sloppyScript is the sloppy modules of one chunk.
type sloppyScript struct {
	modules         []*module
	bodies          []snippet
	pattern         string
	file, sourceMap *File
}

// isSetAside reports whether a module goes into its chunk's classic script.
func (p *plan) isSetAside(m *module) bool {
	c := p.chunkOf[m.id]
	return m.form == commonJS && m.has(object.Sloppy) && c != nil && p.isModuleFile(c)
}

// setAside moves a module's body to the classic script, and returns what stands for it in the chunk.
func (l *layout) setAside(c *chunk, m *module, body snippet) snippet {
	var borrowed []symbol
	borrow := func(s symbol) {
		if (l.owners[s] != m || l.declared(s) == nil) && !slices.Contains(borrowed, s) {
			borrowed = append(borrowed, s)
		}
	}
	body.eachSymbol(borrow)
	l.eachLiveRef(m, func(_ *object.Ref, b *binding) { b.eachSymbol(borrow) })
	names := make([]snippet, len(borrowed))
	for i, s := range borrowed {
		names[i] = l.js("%", declaration(s))
	}
	if c.classic == nil {
		c.classic = &sloppyScript{}
	}
	c.classic.modules, c.classic.bodies = append(c.classic.modules, m), append(c.classic.bodies, l.js("(%)~=>~%", l.list(names), body))
	return l.js("function(...%)~{~%[%](%).apply(this,~%)~}",
		l.temporary(c, "args"), l.temporary(c, "classic"), len(c.classic.bodies)-1, l.list(names), l.temporary(c, "args"))
}

// key is where a page's classic script leaves its modules.
func (s *sloppyScript) key() string {
	var paths strings.Builder
	for _, m := range s.modules {
		paths.WriteString(m.Path + "\x00")
	}
	return spell.Quote("jsld-" + spell.Hash([]byte(paths.String())))
}

// importClassic loads a chunk's classic script before the chunk's own code runs.
func (l *layout) importClassic(c *chunk, file *block) {
	script, holder := c.classic, l.temporary(c, "classic")
	path := late(func(c *chunk) string { return spell.Quote(relativeURL(c.path, script.file.Path, true)) })
	extension := ".js"
	if l.opts.Platform == "node" {
		extension = ".cjs"
		file.statement("import % from~%", holder, path)
	} else {
		integrity := late(func(*chunk) string {
			if !l.opts.Integrity {
				return ""
			}
			return l.spaced(`,~crossOrigin:~"anonymous",~integrity:~`) + spell.Quote(script.file.Integrity())
		})
		// Where there is no page, a module is all that can be loaded.
		file.statement(`await(typeof document~==~"object"~&&~document.createElement~?~new Promise((onload,~onerror)~=>~document.head.append(`+
			`Object.assign(document.createElement("script"),~{~src:~new URL(%,~import.meta.url),~onload,~onerror,~`+
			`nonce:~(document.querySelector("script[nonce]")~||~{~nonce:~""~}).nonce%~})))~:~import(%))`, path, integrity, path)
		file.declare(holder, l.js("globalThis[%]", script.key()))
	}
	template := chunkTemplate(l.opts)
	script.pattern = l.files.reserve(template, safeName(c.name)+"-classic", extension)
}

func (l *layout) renderClassic(c *chunk) {
	script := c.classic
	s := l.newSplicer(c)
	if l.opts.Platform == "node" {
		s.snippet(l.js("module.exports~=~[%];", l.list(script.bodies)))
	} else {
		s.snippet(l.js("globalThis[%]~=~[%];", script.key(), l.list(script.bodies)))
	}
	s.endLine()
	s.writeLicences(script.modules)
	script.file, script.sourceMap = s.finish(strings.ReplaceAll(script.pattern, hashSlot, l.hashOf(s, script.modules)), "//# sourceMappingURL=", "\n")
}
