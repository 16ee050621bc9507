package compile

import (
	"bytes"
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// A function that is only ever called, and has no this or arguments of its own, cannot be told from
// an arrow, which is shorter. For an inner function that is known here. For a top-level one only the
// link knows, so its part has holes for both spellings.

// mayBeArrow reports whether the function that the walker has just left could be written as an arrow.
func (w *walker) mayBeArrow(fn *es.Fn) bool {
	if !w.profile.Minify || w.profile.KeepNames || w.usedThis || fn.IsGenerator ||
		fn.ArgumentsRef != es.InvalidRef && w.tree.Symbols[fn.ArgumentsRef.InnerIndex].UseCountEstimate > 0 {
		return false
	}
	return w.strict || !w.repeatsParameter(fn)
}

func arrowOf(fn *es.Fn) *es.EArrow {
	return &es.EArrow{Args: fn.Args, Body: fn.Body, IsAsync: fn.IsAsync, HasRestArg: fn.HasRestArg, PreferExpr: true}
}

// shortenFunctions rewrites the functions that a body declares and only calls, now that all their
// uses have been seen. They move to its start, where they were hoisted to anyway.
func (w *walker) shortenFunctions(body *es.SBlock) {
	var arrows []es.Decl
	rest := slices.DeleteFunc(body.Stmts, func(stmt es.Stmt) bool {
		s, ok := stmt.Data.(*es.SFunction)
		if !ok || s.Fn.Name.Ref.SourceIndex == holeFile {
			return false
		}
		inner := w.follow(s.Fn.Name.Ref)
		if l := &w.locals[inner]; l.arrowable != 1 || l.escapes || w.tree.Symbols[inner].Flags.Has(es.MustNotBeRenamed) {
			return false
		}
		binding := es.Binding{Loc: s.Fn.Name.Loc, Data: &es.BIdentifier{Ref: s.Fn.Name.Ref}}
		arrows = append(arrows, es.Decl{Binding: binding, ValueOrNil: es.Expr{Loc: stmt.Loc, Data: arrowOf(&s.Fn)}})
		return true
	})
	if arrows == nil {
		return
	}
	at := slices.IndexFunc(rest, func(stmt es.Stmt) bool {
		_, isDirective := stmt.Data.(*es.SDirective)
		return !isDirective
	})
	if at < 0 {
		at = len(rest)
	} else if next, ok := rest[at].Data.(*es.SLocal); ok && next.Kind == es.LocalVar {
		next.Decls, body.Stmts = append(arrows, next.Decls...), rest
		return
	}
	body.Stmts = slices.Insert(rest, at, es.Stmt{Loc: arrows[0].Binding.Loc, Data: &es.SLocal{Decls: arrows}})
}

// spellingGaps adds to a printed top-level function the holes that can make it an arrow. Each starts
// where a source map segment does.
func (p *printer) spellingGaps(fn *es.Fn, code []byte) bool {
	// The first closing parenthesis must be that of the parameters.
	name := p.gaps[0]
	closing := bytes.IndexByte(code, ')')
	if len(p.gaps) > 1 && p.gaps[1].start < closing || bytes.ContainsAny(code[name.end+1:closing], "(\"'`/") {
		return false
	}
	added := make([]gap, 0, 8)
	spelling := func(start, end int, arrow string) gap {
		return gap{start, end, p.addRef(refKey{kind: object.Spelling, members: string(code[start:end]) + "\x00" + arrow})}
	}
	add := func(start, end int, arrow string) { added = append(added, spelling(start, end, arrow)) }
	opens, closes := "=(", ")=>"
	if len(fn.Args) == 1 && !fn.HasRestArg && fn.Args[0].DefaultOrNil.Data == nil {
		if _, alone := fn.Args[0].Binding.Data.(*es.BIdentifier); alone {
			opens, closes = "=", "=>"
		}
	}
	added = append(added, gap{0, name.start, object.None}, name)
	add(name.end, name.end+1, opens)
	add(closing, closing+1, closes)
	result := onlyReturned(fn.Body)
	if value, isReturn := bytes.CutPrefix(code[closing+1:], []byte("{return")); isReturn && result.Data != nil {
		opens, closes = "(", ")"
		if value[0] != '{' && p.isOneExpression(result) {
			opens, closes = "", ""
		}
		add(closing+1, closing+2, opens)
		if add(closing+2, len(code)-len(value), ""); value[0] == ' ' {
			add(len(code)-len(value), len(code)-len(value)+1, "") // A number's source map segment starts at the space.
		}
		p.gaps = append(p.gaps, spelling(len(code)-1, len(code), closes))
	}
	p.gaps = slices.Replace(p.gaps, 0, 1, added...)
	return true
}

// onlyReturned returns the value of a body that is one return statement, or no expression.
func onlyReturned(body es.FnBody) es.Expr {
	if stmts := body.Block.Stmts; len(stmts) == 1 {
		if s, ok := stmts[0].Data.(*es.SReturn); ok {
			return s.ValueOrNil
		}
	}
	return es.Expr{}
}

// isOneExpression reports whether a value is sure not to be printed as a list with commas.
func (p *printer) isOneExpression(value es.Expr) bool {
	switch e := value.Data.(type) {
	case *es.EBinary:
		return e.Op != es.BinOpComma
	case *es.ECall:
		// The printer may replace such calls with a list of expressions.
		if id, ok := e.Target.Data.(*es.EIdentifier); ok && id.Ref.SourceIndex == holeFile {
			return !p.stand[id.Ref.InnerIndex].Flags.Has(es.IsEmptyFunction | es.IsIdentityFunction)
		}
		_, isArrow := e.Target.Data.(*es.EArrow)
		return !isArrow
	}
	return true
}

// inheritedMethods are those that a standard object has from Object.prototype or Function.prototype.
var inheritedMethods = append(strings.Fields("apply bind call"), objectPrototypeMethods...)

// ignoresThis reports whether an expression gives a function that does the same with any receiver.
func (w *walker) ignoresThis(value es.E, depth int) bool {
	switch e := value.(type) {
	case *es.EArrow:
		return true
	case *es.EIf:
		return w.ignoresThis(e.Yes.Data, depth) && w.ignoresThis(e.No.Data, depth)
	case *es.EDot:
		return slices.Contains([]string{"Error", "JSON", "Math", "Number", "Object", "Reflect"}, w.globalName(e.Target)) &&
			!slices.Contains(inheritedMethods, e.Name)
	case *es.ECall:
		// A factory of this module, which returns one at once.
		if ref, ok := identifier(e.Target); ok && depth == 0 && w.symbol(ref) != object.None {
			if factory, ok := w.initialiser(w.symbol(ref)).(*es.EArrow); ok && !factory.IsAsync {
				return w.ignoresThis(onlyReturned(factory.Body).Data, 1)
			}
		}
	}
	return false
}
