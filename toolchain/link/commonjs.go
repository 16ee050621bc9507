package link

import (
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// A CommonJS module with static exports has a symbol for each, which the parts that set it declare.
// So an export is shaken like a variable, unless something gets hold of the whole object.

// keepExports keeps the exports of a CommonJS module that have the given names, or with nil all of them.
func (s *shaker) keepExports(m *module, names []string, because cause) {
	if m.form != commonJS {
		return
	}
	for _, export := range m.Object.Exports {
		if export.Symbol != object.None && (names == nil || slices.Contains(names, m.Object.Text(export.Name)) ||
			m.Object.Symbols[export.Symbol].Flags&object.Used != 0) {
			s.keep(m.symbol(export.Symbol), because)
		}
	}
}

// readExports keeps what code can see of a CommonJS module through one of its interop's symbols.
func (s *shaker) readExports(through symbol, member string, because cause) {
	g := s.made(through)
	if g == nil || g.owner.form != interop || s.readThrough[readKey{through, member}] {
		return
	}
	s.readThrough[readKey{through, member}] = true
	var names []string
	if g.kind == exportSnapshot {
		names = []string{g.key}
	} else if g.kind == exportsValue && strings.HasPrefix(member, ".") {
		names = []string{member[1:]}
	}
	s.keepExports(g.owner.wraps, names, because)
}

type readKey struct {
	symbol symbol
	member string
}

// functionWords are the free names that an arrow would not give their meaning.
var functionWords = []string{"arguments", "eval", "this"}

func (m *module) mentions(global string) bool {
	return slices.ContainsFunc(m.Object.Globals, func(t object.Text) bool { return m.Object.Text(t) == global })
}

// evalParameters lists those of Node's parameters that an ES file lacks, and a module's direct eval may name.
func (l *layout) evalParameters(m *module) []string {
	if l.opts.Format != "esm" || l.opts.Platform != "node" || !m.mentions("eval") || l.isSetAside(m) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(object.HostParameters), m.pins)
}

// wrapCommonJS is the function that require() of a module calls.
func (l *layout) wrapCommonJS(c *chunk, m *module) snippet {
	b := l.newBlock()
	l.label(b, m)
	if m.has(object.Strict) && !c.strict {
		b.statement(`"use strict"`)
	}
	for _, name := range l.evalParameters(m) {
		b.statement("var %~=~%", name, l.generate(l.runtime, hostValue, name))
	}
	b.raw(l.restoreNames([]*module{m}, commonJS))
	l.hoistFunctions(c, b, []*module{m}, commonJS)
	for _, needed := range l.lazyNeeds(m) {
		b.statement("%()", l.start(needed))
	}
	l.writeParts(b, m)

	var parameters []symbol
	for i, s := range m.Object.Symbols[:min(2, len(m.Object.Symbols))] {
		if s.Kind == object.ExportsObject || s.Kind == object.ModuleObject && s.Flags&object.Used != 0 {
			parameters = append(parameters, m.symbol(uint32(i)))
		}
	}
	template := "(%)~=>~{\n%}"
	if slices.ContainsFunc(functionWords, m.mentions) {
		template = "function(%)~{\n%}"
	} else if len(parameters) == 1 {
		template = "%~=>~{\n%}"
	}
	body := l.js(template, l.symbols(parameters), b.body())
	if l.isSetAside(m) {
		body = l.setAside(c, m, body)
	}
	if !l.usesCache && !m.has(object.InspectsModule) {
		return l.js("%(%)", l.helper("commonJS"), body)
	}
	host := l.js("void 0")
	if l.opts.Platform == "node" {
		host = l.hostRequire()
	}
	if slices.Contains(l.binder.entries, m.Module) {
		if l.readsMain {
			body = l.js("%(%,~%,~%,~%)", l.helper("asMain"), body, l.generate(l.runtime, hostValue, "isMain"), l.hostPath("__filename"), l.hostPath("__dirname"))
		}
		body = l.js("%,~1", body)
	}
	return l.js("%(%,~%,~%)", l.helper("cachedCommonJS"), spell.Quote(m.Path), host, body)
}
