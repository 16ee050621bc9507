package resolve

import (
	"slices"

	"rules_jsld/toolchain/object"
)

// mode is the rules that one kind of import follows.
type mode struct {
	conditions []string // those of an exports map that match, besides "default"
	mainFields []string // tried before a folder's index file
	lastFields []string // tried after it
	extensions []string // added to a path that names no file
	installed  []string // the same, inside node_modules
	only       string   // the extension that a package's main file must have, if any
	url        bool     // "x.png" is a relative path before it is a package
	require    bool     // % is not an escape, and a package may be completed by one further up
}

var (
	sourceExtensions = []string{".tsx", ".ts", ".jsx", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", ".css"}
	// A published package means what Node would find, even if it ships its TypeScript too.
	installedExtensions = []string{".js", ".json", ".mjs", ".cjs", ".jsx", ".tsx", ".ts", ".mts", ".cts", ".css"}

	// typeScriptSources has the files that compile to each extension, and that it may therefore name.
	typeScriptSources = map[string][]string{
		".js": {".ts", ".tsx"}, ".jsx": {".tsx", ".ts"}, ".mjs": {".mts"}, ".cjs": {".cts"},
	}

	tsconfigMode = &mode{
		conditions: []string{"node", "require", "types"}, mainFields: []string{"tsconfig"},
		extensions: []string{".json"}, installed: []string{".json"}, only: ".json", require: true,
	}
)

// modes returns the mode of each kind of import.
func modes(config Config) map[object.ImportKind]*mode {
	platform := []string{"browser", "module"}
	if config.Platform == "node" {
		platform = []string{"node", "node-addons", "module-sync"}
	}
	conditions := func(own ...string) []string { return slices.Concat(own, platform, config.Conditions) }

	imports := mode{conditions: conditions("import"), extensions: sourceExtensions, installed: installedExtensions}
	requires := imports
	requires.conditions, requires.require = conditions("require"), true
	switch {
	case len(config.MainFields) > 0:
		imports.mainFields, requires.mainFields = config.MainFields, config.MainFields
	case config.Platform == "node":
		imports.mainFields, imports.lastFields = []string{"main"}, []string{"module"}
		requires.mainFields, requires.lastFields = imports.mainFields, imports.lastFields
	default:
		imports.mainFields = []string{"browser", "module", "main"}
		// require("p")() works on main's module.exports, and throws on the namespace of "module".
		requires.mainFields, requires.lastFields = []string{"browser", "main"}, []string{"module"}
	}
	scripts := imports
	scripts.url = true
	assets := mode{conditions: imports.conditions, url: true}
	styles := mode{
		conditions: conditions("style", "import"), mainFields: []string{"style", "main"},
		extensions: []string{".css"}, installed: []string{".css"}, only: ".css", url: true,
	}
	return map[object.ImportKind]*mode{
		object.Static: &imports, object.Dynamic: &imports,
		object.Require: &requires, object.RequireResolve: &requires,
		object.Worker: &scripts, object.Entry: &scripts,
		object.URL: &assets, object.StyleImport: &styles,
	}
}

func (m *mode) extensionsIn(f *folder) []string {
	if f.installed {
		return m.installed
	}
	return m.extensions
}
