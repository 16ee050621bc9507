package compile

import (
	"cmp"
	"unicode/utf8"

	es "github.com/evanw/esbuild/jsld"
)

// The expressions that several passes recognise or make.

// identifier returns the reference in an expression that is a name of the parser's.
func identifier(expr es.Expr) (es.Ref, bool) {
	switch e := expr.Data.(type) {
	case *es.EIdentifier:
		return e.Ref, e.Ref.SourceIndex != holeFile
	case *es.EImportIdentifier:
		return e.Ref, true
	}
	return es.Ref{}, false
}

// bare sees through the note that the parser puts on a class expression without side effects.
func bare(expr es.E) es.E {
	if note, ok := expr.(*es.EAnnotation); ok {
		if class, ok := note.Value.Data.(*es.EClass); ok {
			return class
		}
	}
	return expr
}

// globalName returns the name of an expression that is a free variable, or nothing.
func (u *unit) globalName(expr es.Expr) string {
	if id, ok := expr.Data.(*es.EIdentifier); ok && id.Ref.SourceIndex != holeFile {
		if symbol := &u.tree.Symbols[u.follow(id.Ref)]; symbol.Kind == es.SymbolUnbound {
			return symbol.OriginalName
		}
	}
	return ""
}

// propertyName returns the key of a property or index that is a string literal.
func propertyName(key es.Expr) (string, bool) {
	s, ok := key.Data.(*es.EString)
	if !ok {
		return "", false
	}
	name := make([]byte, 0, 64)
	for _, unit := range s.Value {
		if unit >= utf8.RuneSelf {
			return es.UTF16ToString(s.Value), true // It allocates several times.
		}
		name = append(name, byte(unit))
	}
	return string(name), true
}

func (u *unit) isSymbol(expr es.Expr, want es.Ref) bool {
	ref, ok := identifier(expr)
	return ok && u.follow(ref) == u.follow(want)
}

// memberOf splits a.b or a["b"].
func memberOf(expr es.Expr) (base es.Expr, name string, ok bool) {
	switch e := expr.Data.(type) {
	case *es.EDot:
		return e.Target, e.Name, true
	case *es.EIndex:
		name, ok = propertyName(e.Index)
		return e.Target, name, ok
	}
	return base, "", false
}

// lastName returns the b of a.b or of b alone, or nothing.
func (u *unit) lastName(expr es.Expr) string {
	if ref, ok := identifier(expr); ok {
		return u.tree.Symbols[ref.InnerIndex].OriginalName
	}
	_, name, _ := memberOf(expr)
	return name
}

// importedName is lastName, but for an import the name under which it is exported.
func (u *unit) importedName(expr es.Expr) string {
	ref, _ := identifier(expr)
	return cmp.Or(u.tree.NamedImports[ref].Alias, u.lastName(expr))
}

// helperName returns the name of the lowering helper that an expression is, or nothing.
func (u *unit) helperName(expr es.Expr) string {
	if ref, ok := identifier(expr); ok && ref.SourceIndex != holeFile {
		if named, ok := u.tree.NamedImports[ref]; ok && u.tree.ImportRecords[named.ImportRecordIndex].Path.Text == helpersSpecifier {
			return named.Alias
		}
	}
	return ""
}

// literalValue returns what an object literal gives a key, or no expression.
func literalValue(expr es.Expr, key string) (value es.Expr) {
	if literal, ok := expr.Data.(*es.EObject); ok {
		for i := range literal.Properties {
			if name, _ := propertyName(literal.Properties[i].Key); name == key {
				value = literal.Properties[i].ValueOrNil
			}
		}
	}
	return value
}

func isTrue(expr es.Expr) bool {
	e, ok := expr.Data.(*es.EBoolean)
	return ok && e.Value
}

func isThis(expr es.Expr) bool {
	_, ok := expr.Data.(*es.EThis)
	return ok
}

func nameExpr(ref es.Ref) es.Expr { return es.Expr{Data: &es.EIdentifier{Ref: ref}} }

func stringExpr(text string) es.Expr {
	return es.Expr{Data: &es.EString{Value: es.StringToUTF16(text)}}
}

// thunk returns an arrow that gives a value.
func thunk(at es.Loc, value es.E) es.Expr {
	result := es.Stmt{Data: &es.SReturn{ValueOrNil: es.Expr{Loc: at, Data: value}}}
	return es.Expr{Loc: at, Data: &es.EArrow{PreferExpr: true, Body: es.FnBody{Loc: at, Block: es.SBlock{Stmts: []es.Stmt{result}}}}}
}
