package compile

import (
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// The parser is quicker if it takes a file as one list of statements, but when minifying it then joins
// neighbours, which could only be kept or dropped together.

// unjoin makes parts of the statements that were moved into the start of another, and leaves the rest of that.
func (u *unit) unjoin(stmt *es.Stmt) {
	switch s := stmt.Data.(type) {
	case *es.SExpr:
		if u.splitCommas(&s.Value) {
			stmt.Loc = s.Value.Loc
		}
	case *es.SIf:
		u.splitCommas(&s.Test)
	case *es.SSwitch:
		u.splitCommas(&s.Test)
	case *es.SFor:
		if local, ok := s.InitOrNil.Data.(*es.SLocal); ok && local.Kind == es.LocalVar {
			own := slices.IndexFunc(local.Decls, func(decl es.Decl) bool { return decl.Binding.Loc.Start > stmt.Loc.Start })
			if own < 0 {
				own, s.InitOrNil.Data = len(local.Decls), nil
			}
			u.splitStatement(es.Stmt{Loc: local.Decls[0].Binding.Loc, Data: &es.SLocal{Decls: local.Decls[:own]}})
			local.Decls = local.Decls[own:]
		} else if _, ok := s.InitOrNil.Data.(*es.SExpr); ok && s.InitOrNil.Loc.Start < stmt.Loc.Start {
			u.splitStatement(s.InitOrNil)
			s.InitOrNil.Data = nil
		}
	}
}

// splitCommas makes parts of all but the last expression of a list, and reports whether it was one.
func (u *unit) splitCommas(expr *es.Expr) bool {
	// A loop, since the list is as long as the file was.
	var later []es.Expr
	for found := false; ; {
		if list, ok := expr.Data.(*es.EBinary); ok && list.Op == es.BinOpComma {
			*expr, later, found = list.Left, append(later, list.Right), true
			continue
		}
		if len(later) == 0 {
			return found
		}
		u.addPart(es.Stmt{Loc: expr.Loc, Data: &es.SExpr{Value: *expr}}, object.Statement)
		*expr, later = later[len(later)-1], later[:len(later)-1]
	}
}

// mayAliasImports reports whether TypeScript may hold import a = b. The minifier joins that to a const
// beside it, and then drops or keeps both as it would the first.
func mayAliasImports(text string) bool {
	for {
		_, rest, found := strings.Cut(text, "import")
		if !found {
			return false
		}
		text = strings.TrimSpace(rest)
		text = strings.TrimSpace(text[len(nameAt(text)):])
		if strings.HasPrefix(text, "=") || strings.HasPrefix(text, "/") { // A comment may hide the rest.
			return true
		}
	}
}

// endsEarly reports whether a statement leaves the file. The minifier drops what follows, even exports.
func endsEarly(stmt es.Stmt) bool {
	switch stmt.Data.(type) {
	case *es.SThrow, *es.SReturn:
		return true
	}
	return false
}
