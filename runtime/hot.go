package runtime

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

// Helpers returns what compiled code may import, for a development link: the runtime without the files that load chunks.
func Helpers(profile options.Profile) (*object.Object, error) {
	compiler, err := compile.New(options.Profile{Target: profile.Target, Sourcemap: "none"})
	if err != nil {
		return nil, err
	}
	needsLink := func(text string) bool { return strings.Contains(text, "LINK_") }
	return compiler.CompileRuntime(strings.Join(slices.DeleteFunc(sources("*.js"), needsLink), "")), nil
}

// Hot returns the runtime of a development server, as statements for a function's body. No bundle has it.
var Hot = sync.OnceValue(func() string {
	code := strings.Join(sources("commonjs.js", "evaluate.js", "hot/*.js"), "")
	return `"use strict";` + regexp.MustCompile(`(?m)^export `).ReplaceAllString(code, "")
})
