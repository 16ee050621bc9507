package link

import (
	"slices"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/resolve"
	"rules_jsld/toolchain/spell"
)

// detectedNames returns the exports that Node finds in a CommonJS module without running it.
func (e *exporter) detectedNames(m *module) map[string]bool {
	if names := e.detected[m]; names != nil {
		return names
	}
	names := map[string]bool{}
	e.detected[m] = names
	for _, export := range m.Object.Exports {
		names[m.Object.Text(export.Name)] = true
	}
	for _, from := range e.reexported(m) {
		for name := range e.detectedNames(from) {
			names[name] = true
		}
		if from.Object.Kind == object.ESM && from.form == esModule {
			names["__esModule"] = true
		}
	}
	return names
}

// definesGetters reports whether reading an export of a CommonJS module may run its code, or that of one it re-exports.
func (p *program) definesGetters(m *module, seen map[*module]bool) bool {
	seen[m] = true
	return m.has(object.DefinesGetters) || slices.ContainsFunc(p.reexported(m), func(from *module) bool {
		return !seen[from] && p.definesGetters(from, seen)
	})
}

// reexported lists the modules whose exports a module passes on whole.
func (p *program) reexported(m *module) (list []*module) {
	for i := range m.Targets {
		if from := p.target(m, uint32(i)); from != nil && m.Object.Imports[i].Flags&object.Star != 0 {
			list = append(list, from)
		}
	}
	return list
}

// interopExport resolves an import from CommonJS. Node gives module.exports as the default, and
// copies each named export once the module has run. Code that Node would not run as it is expects
// Babel's convention instead: the default property if __esModule is set, and live names.
func (e *exporter) interopExport(m *module, name string, asNode bool) target {
	names, isFile := e.detectedNames(m.wraps), m.wraps.Kind == resolve.File
	asNode = asNode && m.wraps.Kind != resolve.External || m.wraps.Kind == resolve.Builtin
	switch {
	case name == "default" && asNode:
		return target{symbol: e.generate(m, exportsValue, ""), outcome: found}
	case name == "default" && !(names["__esModule"] && m.wraps.has(object.StaticExports)):
		return target{symbol: e.generate(m, defaultHolder, ""), member: ".default", outcome: found}
	case isFile && m.cycle == 0 && asNode:
		return target{symbol: e.generate(m, exportSnapshot, name), outcome: found}
	}
	return target{symbol: e.generate(m, exportsValue, ""), member: spell.Dot(name), outcome: found}
}

// interopValue is the initialiser of one of an interop's symbols.
func (e *exporter) interopValue(g *generated) snippet {
	exports := e.generate(g.owner, exportsValue, "")
	switch g.kind {
	case exportSnapshot:
		// Without a sign of the name, module.exports may even be null.
		if !e.detectedNames(g.owner.wraps)[g.key] || e.definesGetters(g.owner.wraps, map[*module]bool{}) {
			return e.js("%(%,~%)", e.helper("readExport"), exports, spell.Quote(g.key))
		}
		return e.js("%%", exports, spell.Dot(g.key))
	case defaultHolder:
		return e.js("%(%)", e.helper("withDefault"), exports)
	case nodeNamespace:
		if e.definesGetters(g.owner.wraps, map[*module]bool{}) {
			return e.js("%(%,~1,~%)", e.helper("fromCommonJS"), exports, e.helper("readExport"))
		}
		return e.js("%(%,~1)", e.helper("fromCommonJS"), exports)
	case babelNamespace:
		return e.js("%(%)", e.helper("fromCommonJS"), exports)
	}
	return e.requireCall(g.owner.wraps, false)
}

// requireCall is what require() of a module becomes.
func (e *exporter) requireCall(m *module, optional bool) snippet {
	switch {
	case m.form != external:
		return e.js("%()", e.generate(m, requireFunction, ""))
	case e.opts.Format == "iife" && e.opts.Globals[m.Path] != "":
		return e.js("globalThis%", spell.Dots(e.opts.Globals[m.Path]))
	case e.opts.Format != "esm" || e.opts.Platform == "node" || optional:
		return e.js("%(%)", e.hostRequire(), spell.Quote(m.Path))
	}
	// A browser has no require(), but it can import the module ahead of time.
	namespace := e.generate(m, externalNamespace, "")
	return e.js(`("default"~in %~?~%.default~:~%)`, namespace, namespace, namespace)
}
