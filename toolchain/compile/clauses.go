package compile

import (
	es "github.com/evanw/esbuild/jsld"
)

// The clauses of a switch share one scope, but the minifier treats each as a block of its own. It inlines
// a variable that a later clause reads, and makes blocks of two clauses that call each other's functions.
// That is rare, so the walk only looks for a name without a declaration, and the file is compiled again.

// isUndeclared reports whether the walk has met a use of an inner symbol, but no declaration.
func (l *local) isUndeclared() bool { return l.mentioned && !l.declared }

// block visits a block, whose variables nothing before or after it may mention.
func (w *walker) block(s *es.SBlock) {
	w.usedTooEarly = w.usedTooEarly || w.declaresFunctionLate(s.Stmts)
	w.crossEdge(s)
	w.stmts(&s.Stmts)
	w.crossEdge(s)
}

// declaresFunctionLate reports whether other code comes before one of a block's or clause's functions, as it does
// where the minifier has joined the clauses that a constant falls through.
func (w *walker) declaresFunctionLate(list []es.Stmt) bool {
	late := false
	for _, stmt := range list {
		s, ok := stmt.Data.(*es.SLocal)
		if !ok || s.Kind != es.LocalLet {
			late = true
			continue
		}
		for _, decl := range s.Decls {
			if _, isFunction := w.blockFunction(decl); !isFunction {
				late = true
			} else if late {
				return true
			}
		}
	}
	return false
}

// crossEdge checks a block's variables as the walk enters or leaves it, and forgets having met them.
func (w *walker) crossEdge(block *es.SBlock) {
	for _, stmt := range block.Stmts {
		s, ok := stmt.Data.(*es.SLocal)
		if !ok || s.Kind == es.LocalVar {
			continue
		}
		es.ForEachIdentifierBindingInDecls(s.Decls, func(_ es.Loc, b *es.BIdentifier) {
			if b.Ref.SourceIndex != holeFile {
				l := &w.locals[w.follow(b.Ref)]
				w.usedTooEarly = w.usedTooEarly || l.isUndeclared()
				l.mentioned, l.declared = false, false
			}
		})
	}
}

// lostDeclaration reports whether the minifier parted a use of an inner symbol from its declaration.
func (u *unit) lostDeclaration() bool {
	for i := range u.locals {
		if u.locals[i].isUndeclared() && u.tree.Symbols[i].Kind != es.SymbolArguments {
			return true
		}
	}
	return u.usedTooEarly
}
