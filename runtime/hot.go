package runtime

import (
	"bytes"
	"embed"
	"io/fs"
	"regexp"
	"sync"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

//go:embed hot/*.js
var hotFiles embed.FS

// Helpers returns what compiled code may import, for a development link: the runtime without the files that load chunks.
func Helpers(profile options.Profile) (*object.Object, error) {
	compiler, err := compile.New(options.Profile{Target: profile.Target, Sourcemap: "none"})
	if err != nil {
		return nil, err
	}
	var code []byte
	names, _ := fs.Glob(files, "*.js")
	for _, name := range names {
		if text, _ := files.ReadFile(name); !bytes.Contains(text, []byte("LINK_")) {
			code = append(code, importLine.ReplaceAll(text, nil)...)
		}
	}
	return compiler.CompileRuntime(string(code)), nil
}

// Hot returns the runtime of a development server, as statements for a function's body. No bundle has it.
var Hot = sync.OnceValue(func() string {
	var code []byte
	add := func(from fs.FS, names ...string) {
		for _, name := range names {
			text, _ := fs.ReadFile(from, name)
			code = append(code, text...)
		}
	}
	own, _ := fs.Glob(hotFiles, "hot/*.js")
	add(files, "commonjs.js", "evaluate.js")
	add(hotFiles, own...)
	return `"use strict";` + regexp.MustCompile(`(?m)^export `).ReplaceAllString(importLine.ReplaceAllString(string(code), ""), "")
})
