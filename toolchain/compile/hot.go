package compile

import (
	"maps"
	"regexp"
	"strings"
	"sync"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/options"
)

// Without hot replacement its API is undefined, so that the parser drops the code that it guards.

// definesOf returns a profile's defines, with those that hide the API.
func definesOf(profile options.Profile) map[string]string {
	if profile.Hot {
		return profile.Define
	}
	defines := map[string]string{"import.meta.hot": "undefined", "import.meta.webpackHot": "undefined", "module.hot": "undefined"}
	maps.Copy(defines, profile.Define)
	return defines
}

// Any mention that is not assigned to.
var moduleHot = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bmodule\.hot\b(\s*(?:[^=\s]|==|$))`) })

// hideModuleHot deals with a file that has no export statement. There module is CommonJS's own variable,
// which no define reaches, and one use of it would wrap the file. So the text is replaced, by text as long,
// if a trial shows that each mention is that variable and not, say, part of a string.
// It reports whether it was.
func (u *unit) hideModuleHot(first *es.AST, options *es.ConfigOptions) bool {
	text := u.source.Contents
	if !first.UsesModuleRef || !strings.Contains(text, "module.hot") {
		return false
	}
	const marker = "module$hot"
	uses := func(tree *es.AST) (ofModule, ofMarker int) {
		for i, symbol := range tree.Symbols {
			if uint32(i) == tree.ModuleRef.InnerIndex {
				ofModule = int(symbol.UseCountEstimate)
			} else if symbol.OriginalName == marker {
				ofMarker += int(symbol.UseCountEstimate)
			}
		}
		return ofModule, ofMarker
	}
	mentions := len(moduleHot().FindAllStringIndex(text, -1))
	before, _ := uses(first)
	trial := moduleHot().ReplaceAllString(text, "module$$hot$1")
	tree, _ := u.tryParse(trial, options)
	switch after, marked := uses(&tree); {
	case marked != mentions || before-after != mentions:
		return false
	case u.profile.Hot:
		u.source.Contents = trial // The development link knows the marker.
	default:
		u.source.Contents = moduleHot().ReplaceAllString(text, "undefined $1")
	}
	return true
}
