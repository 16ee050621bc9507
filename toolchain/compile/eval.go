package compile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// noteEval notes a direct eval, which can see this, and any name that its text holds.
func (w *walker) noteEval(e *es.ECall) {
	w.sawThis = true
	w.sloppyIf(true)
	if text, known := propertyName(slices.Concat(e.Args, []es.Expr{{}})[0]); known {
		w.signs.evalText += text + "\n"
	} else {
		w.signs.anyEval = true
	}
}

// pinSymbols keeps the names that direct eval or a with statement may look up.
func (u *unit) pinSymbols(signs signs) {
	if !signs.with && !signs.anyEval && signs.evalText == "" {
		return
	}
	for i := range u.out.Symbols {
		symbol, ref := &u.out.Symbols[i], u.tops[i].ref
		if ref != es.InvalidRef && u.tree.Symbols[ref.InnerIndex].Flags.Has(es.MustNotBeRenamed) &&
			(signs.with || signs.anyEval || strings.Contains(signs.evalText, u.out.Text(symbol.Name))) {
			symbol.Flags |= object.Pinned | object.Used
		}
	}
	// The other words of the text may be globals, which no other module's variable must hide.
	for _, word := range wordPattern().FindAllString(signs.evalText, -1) {
		if _, known := u.tree.ModuleScope.Members[word]; !known {
			u.out.Globals = append(u.out.Globals, u.out.AddText(word))
		}
	}
}

var wordPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL_$][\pL\d_$]*`) })
