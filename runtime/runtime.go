// Package runtime generates the JavaScript that bundles need at run time, as an ordinary object.
// The link keeps only the parts of it that a bundle uses.
package runtime

import (
	"embed"
	"encoding/json"
	"io/fs"
	"regexp"
	"strings"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

//go:embed *.js hot/*.js
var files embed.FS

// The files become one module, so their imports of each other are only for the type checker.
var importLine = regexp.MustCompile(`(?m)^import .*$`)

// sources returns the text of the files that match some patterns, ready to be joined.
func sources(patterns ...string) (texts []string) {
	for _, pattern := range patterns {
		names, _ := fs.Glob(files, pattern)
		for _, name := range names {
			text, _ := files.ReadFile(name)
			texts = append(texts, string(importLine.ReplaceAll(text, nil)))
		}
	}
	return texts
}

// Generate returns the runtime for a bundle's options.
func Generate(profile options.Profile, opts options.Runtime) (*object.Object, error) {
	if err := opts.Check(); err != nil {
		return nil, err
	}
	defines := map[string]string{}
	for name, value := range map[string]any{
		"PUBLIC_PATH":   opts.PublicPath,
		"BASE_URI":      opts.BaseURI,
		"CROSSORIGIN":   opts.Crossorigin,
		"INTEGRITY":     opts.Integrity,
		"CHUNK_TIMEOUT": opts.ChunkTimeout,
	} {
		text, _ := json.Marshal(value)
		defines[name] = string(text)
	}
	own := options.Default().Profile
	own.Target, own.Minify, own.Define = profile.Target, profile.Minify, defines
	compiler, err := compile.New(own)
	if err != nil {
		return nil, err
	}

	runtime := compiler.CompileRuntime(strings.Join(sources("*.js"), ""))
	if problems := runtime.Diagnostics("the runtime"); problems.Failed() {
		return nil, problems[0]
	}
	return runtime, nil
}
