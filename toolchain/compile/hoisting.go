package compile

import (
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// In sloppy code, a block's function is also a variable of the function around it, unless that has a
// parameter of its name. The parser overlooks parameters, and hoists before it knows that a class is strict.
// It has then bound and minified the wrong variable, so the file is compiled again, with each such
// function parsed as a generator, which is never hoisted.

// checkHoisting looks at a symbol that the parser made up in a scope, in case it is the variable for such a function.
func (u *unit) checkHoisting(scope *es.Scope, generated es.Ref) {
	if scope.Kind != es.ScopeBlock {
		return
	}
	name := u.tree.Symbols[generated.InnerIndex].OriginalName
	function, declared := scope.Members[name]
	if !declared || u.tree.Symbols[function.Ref.InnerIndex].Kind != es.SymbolHoistedFunction {
		return
	}
	if scope.StrictMode != es.SloppyMode || u.out.Flags&object.Strict != 0 || u.hasParameter(scope, name) {
		if u.unhoisted == nil {
			u.unhoisted = map[es.Loc]bool{}
		}
		u.unhoisted[function.Loc] = true
	}
}

// hasParameter reports whether the function around a scope has a parameter of some name.
func (u *unit) hasParameter(scope *es.Scope, name string) bool {
	for scope.Kind != es.ScopeFunctionArgs {
		if scope = scope.Parent; scope == nil {
			return false
		}
	}
	member, declared := scope.Members[name]
	return declared && u.tree.Symbols[member.Ref.InnerIndex].Kind == es.SymbolHoisted
}

// parseUnhoisted parses the source with those functions as generators. The star takes the place
// of a space, so positions hold.
func (u *unit) parseUnhoisted(options *es.ConfigOptions) (es.AST, bool) {
	text := []byte(u.source.Contents)
	for name := range u.unhoisted {
		if head := strings.TrimRight(u.source.Contents[:name.Start], " \t\r\n"); strings.HasSuffix(head, "function") {
			text[len(head)] = '*'
		}
	}
	return u.tryParse(string(text), options)
}

// restoreUnhoisted makes such a function an ordinary one again.
func (u *unit) restoreUnhoisted(fn *es.Fn) {
	fn.IsGenerator = fn.IsGenerator && !u.unhoisted[fn.Name.Loc]
}
