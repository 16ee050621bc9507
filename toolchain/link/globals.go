package link

import (
	"slices"
	"strings"

	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
)

// The free names that the link gives a meaning, and what stands in for those that a format lacks.

// runtimeSettings maps the variables by which a program steers loading to the runtime's settings.
var runtimeSettings = map[string]string{
	"__webpack_public_path__": ".publicPath", "__webpack_base_uri__": ".baseURI", "__webpack_nonce__": ".nonce",
}

func (b *binder) bindGlobal(m *module, ref *object.Ref) binding {
	for steps := int(ref.Steps); steps >= 0 && len(b.defines) > 0; steps-- {
		if value, ok := b.defines[m.Object.Path(ref, steps)]; ok && ref.Reads(steps) {
			return codeBinding(snippet{{text: value}}, uint8(steps))
		}
	}
	isESM, onNode := b.opts.Format == "esm", b.opts.Platform == "node"
	switch name := m.Object.Path(ref, 0); {
	case name == "import.meta" && m.holdsMeta():
		return binding{symbol: b.generate(m, moduleMeta, "")}
	case name == "import.meta" && !isESM:
		return binding{symbol: b.generate(b.runtime, hostValue, "import_meta")}
	case strings.HasPrefix(name, "__webpack_") && runtimeSettings[name] != "":
		b.movesFiles = true
		return codeBinding(b.js("%%", b.helper("settings"), runtimeSettings[name]), 0)
	case object.NamesHostRequire(name, ref):
		if onNode {
			return codeBinding(b.hostRequire(), 0)
		}
		return codeBinding(b.js("require"), 0)
	case !onNode && LooksForAMD(m.Module, name, ref):
		return codeBinding(b.js("void 0"), 0)
	case m.has(object.NodeESM):
		// Output that runs as CommonJS must not show its variables to an ES module.
		if ref.Role == object.Typeof && ref.Steps == 0 && !isESM && slices.Contains(commonJSNames, name) {
			return codeBinding(b.js("void 0"), 0)
		}
	case !ref.Reads(0):
	case onNode && ref.Reads(1) && object.NamesMain(name, m.Object.Step(ref, 0)):
		return codeBinding(b.mainModule(m, ref), 1)
	case name == "require" && ref.Reads(1) && m.Object.Path(ref, 1) == "require.cache":
		b.usesCache = true
		return binding{symbol: b.helper("requireCache"), steps: 1}
	case !isESM && slices.Contains(commonJSNames, name) && m.pins(name):
		return binding{symbol: b.generate(b.runtime, hostValue, hiddenPrefix+name)}
	case name == "require" && (onNode || m.form == commonJS):
		return codeBinding(b.hostRequire(), 0)
	case (name == "__filename" || name == "__dirname") && isESM && onNode:
		return binding{symbol: b.generate(b.runtime, hostValue, name)}
	}
	return binding{}
}

// LooksForAMD reports whether a package's CommonJS tests for a page's AMD loader, to which it would hand its exports.
func LooksForAMD(m *graph.Module, global string, ref *object.Ref) bool {
	return global == "define" && ref.Role == object.Typeof && ref.Steps == 0 && m.Object.Kind == object.CommonJS && project.IsPackaged(m.Path)
}

// mainModule is what stands for require.main. The host's is that of the output file, which an ES file lacks.
func (b *binder) mainModule(m *module, ref *object.Ref) snippet {
	hasMain := slices.ContainsFunc(b.entries, func(entry *graph.Module) bool { return b.modules[entry.Index].form == commonJS })
	aboutFile := ref.Steps > 1 && slices.Contains([]string{"filename", "path", "paths", "require"}, m.Object.Step(ref, 1))
	switch {
	case !hasMain || aboutFile && b.opts.Format != "esm":
	case m.has(object.ReadsMain):
		b.usesCache, b.readsMain = true, true
		return b.js("%(%)", b.helper("requireMain"), b.hostRequire())
	case m.Object.Kind == object.CommonJS && slices.Contains(b.entries, m.Module):
		return b.js("(%~?~%~:~%.main)", b.generate(b.runtime, hostValue, "isMain"), m.symbol(1), b.hostRequire())
	}
	if m.Object.Path(ref, 0) == "process" {
		return b.js("process.mainModule")
	}
	return b.js("%.main", b.hostRequire())
}

// holdsMeta reports whether a module keeps or changes its import.meta, which must then be its own.
func (m *module) holdsMeta() bool {
	return slices.ContainsFunc(m.Object.Refs, func(ref object.Ref) bool {
		return ref.Kind == object.GlobalRef && (ref.Steps == 0 && ref.Role == object.Read || ref.Steps == 1 && ref.Role == object.Write) &&
			m.Object.Path(&ref, 0) == "import.meta"
	})
}

// pins reports whether a variable of a module must have a name, and so hides the global of that name.
func (m *module) pins(name string) bool {
	return slices.ContainsFunc(m.pinned, func(i uint32) bool { return m.Object.Text(m.Object.Symbols[i].Name) == name })
}

// hiddenPrefix starts the key of a host value that is a copy of such a global.
const hiddenPrefix = "host_"

var commonJSNames = append([]string{"exports", "module"}, object.HostParameters...)

// hostRequire is a require() for what the bundle does not hold.
func (p *program) hostRequire() snippet {
	switch {
	case p.opts.Format != "esm":
		return p.js("require")
	case p.opts.Platform == "node":
		return p.js("%", p.generate(p.runtime, hostValue, "require"))
	}
	return p.js("%", p.helper("notFound"))
}

// hostPath is __filename or __dirname, on Node.
func (p *program) hostPath(name string) snippet {
	if p.opts.Format == "esm" {
		return p.js("%", p.generate(p.runtime, hostValue, name))
	}
	return p.js(name)
}

// scriptURL is the address of the running file.
func (p *program) scriptURL() snippet {
	switch {
	case p.opts.Format == "esm":
		return p.js("import.meta.url")
	case p.opts.Loading() == "import-scripts":
		return p.js("location.href")
	case p.opts.Platform == "node" || p.opts.Loading() == "require":
		return p.js(`require("url").pathToFileURL(__filename).href`)
	}
	return p.js(`typeof document~==~"object"~?~(document.currentScript~||~{}).src~||~document.baseURI~:~globalThis.location~&&~location.href`)
}

// hostValueOf is the initialiser of something that the output's format does not provide.
func (p *program) hostValueOf(key string) snippet {
	from := func(module, name string) symbol { return p.generate(p.builtin("node:"+module), externalExport, name) }
	switch hidden, isCopy := strings.CutPrefix(key, hiddenPrefix); {
	case isCopy:
		return p.js(`typeof %~==~"undefined"~?~void 0~:~%`, hidden, hidden)
	case key == "require":
		return p.js("%(import.meta.url)", from("module", "createRequire"))
	case key == "__filename":
		return p.js("%(import.meta.url)", from("url", "fileURLToPath"))
	case key == "__dirname":
		return p.js("%(%)", from("path", "dirname"), p.generate(p.runtime, hostValue, "__filename"))
	case key == "isMain" && p.opts.Format == "esm":
		return p.js("(()~=>~{~try~{~return %.resolve(process.argv[1])~==~%~}~catch~(_)~{}~})()",
			p.hostRequire(), p.generate(p.runtime, hostValue, "__filename"))
	case key == "isMain":
		return p.js("require.main~&&~require.main.filename~==~__filename")
	case p.opts.Platform == "node":
		return p.js("{~url:~%,~filename:~__filename,~dirname:~__dirname~}", p.scriptURL())
	}
	return p.js("{~url:~%~}", p.scriptURL())
}
