package compile

import (
	"slices"

	es "github.com/evanw/esbuild/jsld"
)

// The parser turns the functions of a block into one let at its start, so that they mean the same
// in strict and sloppy output. That goes wrong in two places.

// blockFunction returns the name of a declarator that the parser made from a function.
func (u *unit) blockFunction(decl es.Decl) (es.Ref, bool) {
	id, ok := decl.Binding.Data.(*es.BIdentifier)
	if !ok || id.Ref.SourceIndex == holeFile {
		return es.Ref{}, false
	}
	return id.Ref, u.tree.Symbols[id.Ref.InnerIndex].Kind == es.SymbolHoistedFunction
}

// dropReplacedFunctions keeps the last of a sloppy block's functions of one name, which a let cannot repeat.
func (w *walker) dropReplacedFunctions(s *es.SLocal) {
	if s.Kind == es.LocalLet && !w.strict {
		s.Decls = slices.DeleteFunc(s.Decls, func(decl es.Decl) bool {
			name, isFunction := w.blockFunction(decl)
			return isFunction && w.follow(name) != name.InnerIndex
		})
	}
}

// restoreCaseFunctions declares the functions of a case as functions again, since the other cases can call them.
func (w *walker) restoreCaseFunctions(c *es.Case) {
	if len(c.Body) == 0 {
		return
	}
	s, ok := c.Body[0].Data.(*es.SLocal)
	if !ok || s.Kind != es.LocalLet {
		return
	}
	w.dropReplacedFunctions(s)
	var functions []es.Stmt
	s.Decls = slices.DeleteFunc(s.Decls, func(decl es.Decl) bool {
		name, isFunction := w.blockFunction(decl)
		value, hasBody := decl.ValueOrNil.Data.(*es.EFunction)
		if !isFunction || !hasBody {
			return false
		}
		if !w.strict && w.eager {
			// Sloppy output makes it a variable of the module too, so the link must leave its name free.
			w.tree.Symbols[name.InnerIndex].Flags |= es.MustNotBeRenamed
			w.addGlobal(name.InnerIndex)
		}
		value.Fn.Name = &es.LocRef{Loc: decl.Binding.Loc, Ref: name}
		functions = append(functions, es.Stmt{Loc: decl.ValueOrNil.Loc, Data: &es.SFunction{Fn: value.Fn}})
		return true
	})
	if len(s.Decls) == 0 {
		c.Body = c.Body[1:]
	}
	c.Body = slices.Insert(c.Body, 0, functions...)
}
