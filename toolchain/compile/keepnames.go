package compile

import (
	"slices"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// A function or class takes its .name from a variable, which the link or the minifier may rename.

func (w *walker) keepsNames() bool { return !w.profile.Minify || w.profile.KeepNames }

// isAnonymous reports whether a value is a function or class that takes its name from where it stands.
func isAnonymous(value es.Expr) bool {
	switch e := bare(value.Data).(type) {
	case *es.EArrow:
		return true
	case *es.EFunction:
		return e.Fn.Name == nil
	case *es.EClass:
		return e.Class.Name == nil
	}
	return false
}

// markNamesValue notes that a .name comes from a symbol, and returns the symbol if it is top-level.
func (w *walker) markNamesValue(ref es.Ref) uint32 {
	if !w.keepsNames() || ref.SourceIndex == holeFile {
		return object.None
	}
	// Rather than hide a variable from a field's initialiser, a function gives up its name.
	w.locals[w.follow(ref)].namesValue = !w.holdsFields || w.profile.Minify
	symbol := w.symbol(ref)
	if symbol != object.None {
		w.out.Symbols[symbol].Flags |= object.NamesValue
	}
	return symbol
}

// nameValue puts holes around an anonymous function or class that takes its name from a top-level
// symbol, so that the link can keep that name if it renames the symbol.
func (w *walker) nameValue(ref es.Ref, value *es.Expr) {
	if !isAnonymous(*value) {
		return
	}
	if e, ok := bare(value.Data).(*es.EArrow); ok {
		// Between the holes, the printer would not see that a bare "in" needs parentheses.
		e.PreferExpr = e.PreferExpr && !(w.forInit && w.keepsNames())
	}
	if symbol := w.markNamesValue(ref); symbol != object.None {
		mark := func(kind object.RefKind) es.Expr {
			return es.Expr{Loc: value.Loc, Data: &es.EIdentifier{Ref: w.hole(refKey{kind: kind, index: symbol})}}
		}
		value.Data = &es.ECall{Target: mark(object.NameOpen), Args: []es.Expr{*value, mark(object.NameClose)}}
	}
}

// nameClass leaves a hole ahead of a top-level class's static initialisers, which can read its name
// before any statement after the class could set it. A static member called name needs no help.
func (w *walker) nameClass(class *es.Class) {
	symbol := w.markNamesValue(class.Name.Ref)
	initialises := func(p es.Property) bool {
		name, _ := propertyName(p.Key)
		return p.ClassStaticBlock != nil || p.Flags.Has(es.PropertyIsStatic) &&
			(name == "name" || p.InitializerOrNil.Data != nil && !es.IsPrimitiveLiteral(p.InitializerOrNil.Data))
	}
	if symbol != object.None && slices.ContainsFunc(class.Properties, initialises) {
		role := object.Write
		if slices.ContainsFunc(class.Properties, func(p es.Property) bool {
			name, _ := propertyName(p.Key)
			return name == "name" && p.Flags.Has(es.PropertyIsStatic) && p.Kind != es.PropertyField
		}) || w.Compiler.target.js.Has(es.EngineClassStaticBlocks) {
			role = object.Read
		}
		key := es.Expr{Loc: class.BodyLoc, Data: &es.EPrivateIdentifier{Ref: w.hole(refKey{kind: object.NameStatic, index: symbol, role: role})}}
		class.Properties = slices.Insert(class.Properties, 0, es.Property{Key: key, Loc: class.BodyLoc})
	}
}

// mendNames keeps the names of the functions and classes that the parser has rewritten into a declaration.
func (w *walker) mendNames(declared es.Ref, value *es.Expr) {
	outer := w.follow(declared)
	name := w.tree.Symbols[outer].OriginalName
	// A sloppy block's function f becomes let f = function () {}; var f = f.
	if inner, ok := identifier(*value); ok && w.follow(inner) != outer && w.tree.Symbols[inner.InnerIndex].OriginalName == name {
		w.locals[outer].givesWay = true
	}
	w.nameLoweredDeclaration(declared, value)
	w.nameLoweredExpression(*value, name)
}
