package compile

import (
	es "github.com/evanw/esbuild/jsld"
)

// Rewrites for minifying that the parser does not make in the mode that keeps declarations.

// constToLet shortens a declaration that nothing tries to assign to.
func (w *walker) constToLet(s *es.SLocal) {
	if s.Kind != es.LocalConst || !w.profile.Minify {
		return
	}
	s.Kind = es.LocalLet
	es.ForEachIdentifierBindingInDecls(s.Decls, func(_ es.Loc, b *es.BIdentifier) {
		if b.Ref.SourceIndex != holeFile && w.tree.Symbols[b.Ref.InnerIndex].Flags.Has(es.CouldPotentiallyBeMutated|es.MustNotBeRenamed) {
			s.Kind = es.LocalConst
		}
	})
}

// joinLets joins the neighbouring declarations that constToLet has made alike.
func joinLets(list []es.Stmt) []es.Stmt {
	var previous *es.SLocal
	kept := 0
	for i, stmt := range list {
		s, ok := stmt.Data.(*es.SLocal)
		if ok && previous != nil && s.Kind == es.LocalLet {
			previous.Decls = append(previous.Decls[:len(previous.Decls):len(previous.Decls)], s.Decls...)
			continue
		}
		if previous = nil; ok && s.Kind == es.LocalLet {
			previous = s
		}
		if kept != i {
			list[kept] = stmt
		}
		kept++
	}
	return list[:kept]
}

// raiseOptionalChain undoes the lowering that many packages ship with:
// (t = a) === null || t === void 0 ? void 0 : t.b becomes (t = a)?.b, and its like for ?? too.
func (w *walker) raiseOptionalChain(e *es.EIf) (es.E, bool) {
	binary := func(expr es.Expr, op es.OpCode) (left, right es.Expr) {
		if b, ok := expr.Data.(*es.EBinary); ok && b.Op == op {
			return b.Left, b.Right
		}
		return left, right
	}
	if !w.profile.Minify || w.Compiler.target.js.Has(es.EngineOptionalChain|es.EngineNullishCoalescing) {
		return nil, false
	}
	join, compare := es.BinOpLogicalAnd, es.BinOpStrictNe
	if e.Yes.Data == es.E(es.EUndefinedShared) {
		join, compare = es.BinOpLogicalOr, es.BinOpStrictEq
	}
	first, second := binary(e.Test, join)
	assignment, null := binary(first, compare)
	again, undefined := binary(second, compare)
	temporary, _ := binary(assignment, es.BinOpAssign)
	ref, isName := identifier(temporary)
	if !isName || null.Data != es.E(es.ENullShared) || undefined.Data != es.E(es.EUndefinedShared) || !w.isSymbol(again, ref) ||
		w.globalName(temporary) != "" {
		return nil, false
	}
	if join == es.BinOpLogicalAnd {
		return &es.EBinary{Op: es.BinOpNullishCoalescing, Left: assignment, Right: e.No}, w.isSymbol(e.Yes, ref)
	}
	for at, inChain := &e.No, true; ; {
		// Parentheses end a chain, as in (t.a?.b).c, and the longer one would run on past them.
		if !inChain && es.IsOptionalChain(*at) {
			return nil, false
		}
		inChain = es.IsOptionalChain(*at)
		switch link := at.Data.(type) {
		case *es.EDot:
			at = &link.Target
		case *es.EIndex:
			at = &link.Target
		case *es.ECall:
			at = &link.Target
		default:
			if !w.isSymbol(*at, ref) || !es.TryToInsertOptionalChain(again, e.No) {
				return nil, false
			}
			*at = assignment
			return e.No.Data, true
		}
	}
}
