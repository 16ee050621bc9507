package options

import (
	"cmp"
	"maps"
	"strings"
	"unicode"

	"rules_jsld/toolchain/diag"
)

// refusal is a combination of options that cannot work.
type refusal struct {
	applies    bool
	text, hint string
}

func firstRefusal(list ...refusal) error {
	for _, r := range list {
		if r.applies {
			return diag.Errorf(diag.Location{}, "%s", r.text).WithHint("%s", r.hint)
		}
	}
	return nil
}

// Check refuses a chunk loader that cannot work with the format or platform.
func (r Runtime) Check() error {
	loader := "chunk loading by " + r.Loading()
	needsBrowser := r.Loading() == "jsonp" || r.Loading() == "import-scripts"
	return firstRefusal(
		refusal{needsBrowser && r.Platform == "node", loader + " needs a browser, and the platform is node",
			"Use import for the format esm, and require or async-node for the others."},
		refusal{r.Format == "esm" && r.Loading() != "import", loader + " makes chunks that cannot import, and the format is esm",
			"Use import, or choose the format iife or cjs."},
		refusal{r.Format != "esm" && r.Loading() == "import" && r.Platform == "node",
			loader + " makes ES modules, which Node would read as the CommonJS that the entry is",
			"Use require or async-node, or choose the format esm."},
		refusal{r.Platform == "browser" && (r.Loading() == "async-node" || r.Loading() == "require" && r.Format != "cjs"),
			loader + " needs Node, and the platform is browser", "Use jsonp, import or import-scripts, or choose the platform node."},
		refusal{r.Integrity && r.Loading() != "import" && r.Loading() != "jsonp", loader + " cannot check integrity",
			"Use jsonp or import, or turn integrity off."},
		refusal{r.ChunkTimeout == 0, "the chunk timeout is 0, so no chunk could load", "Give it in milliseconds."},
	)
}

// isNameTemplate reports whether a template gives paths that URLs and go:embed accept.
func isNameTemplate(template string) bool {
	isForeign := func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("0123456789@~._-", r) }
	example := strings.ReplaceAll(strings.ReplaceAll(template, "[name]", "x"), "[hash]", "x")
	for piece := range strings.SplitSeq(example, "/") {
		if piece == "" || piece[0] == '.' || piece[0] == '_' || strings.ContainsFunc(piece, isForeign) {
			return false
		}
	}
	return true
}

// Check refuses options that contradict each other.
func (b Bundle) Check() error {
	if err := b.Runtime.Check(); err != nil {
		return err
	}
	for _, template := range []string{b.EntryNames, cmp.Or(b.ChunkNames, "[name]"), b.AssetNames} {
		if !isNameTemplate(template) {
			return diag.Errorf(diag.Location{}, "%q cannot be a template for file names", template).
				WithHint("Use [name], [hash], letters, digits and / . - _ @ ~, with no extension. No piece may start with _ or a dot: go:embed would skip it.")
		}
	}
	wrapped := b.Format == "iife" || b.Format == "umd"
	return firstRefusal(
		refusal{b.GlobalName != "" && !wrapped, "a global name is set, but the format " + b.Format + " sets no global",
			"Choose the format iife or umd, or remove the name."},
		refusal{b.PreserveModules && wrapped, "files of the format " + b.Format + " cannot import each other, as preserved modules must",
			"Choose the format esm or cjs."},
		refusal{b.PreserveModules && (b.InlineDynamicImports || len(b.ManualChunks) > 0 || b.MinChunkSize > 0),
			"preserved modules are one to a file, so they cannot also be inlined or merged", "Remove one of the two options."},
		refusal{(b.PreserveModules || b.InlineDynamicImports) && b.RuntimeChunk == "shared",
			"preserved modules and inlined imports load no chunks, so they have no runtime to share", "Remove one of the two options."},
		refusal{b.PreserveModules && b.Loading() != map[string]string{"esm": "import", "cjs": "require"}[b.Format],
			"preserved modules load each other as their format does, and not by " + b.Loading(), "Leave chunk loading at auto."},
		refusal{b.InlineDynamicImports && len(b.ManualChunks) > 0, "inlining dynamic imports makes one file, so there can be no manual chunks",
			"Remove one of the two options."},
	)
}

// CompileProfile returns the profile with the defines that follow from other options. A browser has
// no process object, and packages such as React choose their build by process.env.NODE_ENV.
func (b Bundle) CompileProfile() Profile {
	const key = "process.env.NODE_ENV"
	profile := b.Profile
	for _, name := range []string{key, "process.env", "process"} {
		if b.Platform != "browser" || b.Define[name] != "" || b.LinkDefine[name] != "" {
			return profile
		}
	}
	profile.Define = map[string]string{key: `"development"`}
	if b.Minify {
		profile.Define[key] = `"production"`
	}
	maps.Copy(profile.Define, b.Define)
	return profile
}
