package compile

import (
	"slices"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// settleKind decides whether a file with no module syntax needs a CommonJS wrapper after all.
func (u *unit) settleKind(signs signs) {
	sloppy := signs.sloppy || signs.with
	if u.out.Flags&object.Script != 0 && (sloppy || signs.require) {
		u.out.Kind = object.CommonJS
	}
	if u.out.Kind != object.CommonJS {
		return
	}
	u.flagIf(sloppy, object.Sloppy)
	u.flagIf(signs.inspectsModule, object.InspectsModule)
	u.flagIf(signs.definesGetters, object.DefinesGetters)
	redeclares := u.tops[u.symbol(u.tree.ExportsRef)].declarations+u.tops[u.symbol(u.tree.ModuleRef)].declarations > 0
	u.flagIf(!signs.holdsExports && !redeclares && !u.tree.ModuleScope.ContainsDirectEval, object.StaticExports)
	slices.Sort(signs.exports)
	for _, name := range slices.Compact(signs.exports) {
		symbol, isShakeable := u.exportSymbols[name]
		if !isShakeable {
			symbol = object.None
		} else if signs.readExports[name] {
			u.out.Symbols[symbol].Flags |= object.Used
		}
		u.out.Exports = append(u.out.Exports, object.Export{Name: u.out.AddText(name), Symbol: symbol})
	}
}

// exportName returns the name in a top-level exports.name, if setting it matters only to what reads that name.
func (r *run) exportName(target es.Expr) (string, bool) {
	base, name, ok := memberOf(target)
	return name, ok && r.out.Kind == object.CommonJS && r.part >= 0 && r.isExports(base) && name != "__proto__" && name != "__esModule"
}

// putExport notes an assignment to such a name.
func (r *run) putExport(target es.Expr) bool {
	name, ok := r.exportName(target)
	if ok {
		r.exports = append(r.exports, name)
	}
	return ok
}

// declareExports makes a part that only sets some exports a declaration of them.
func (u *unit) declareExports(p *part, names []string) {
	if names == nil {
		return
	}
	if u.exportSymbols == nil {
		u.exportSymbols = map[string]uint32{}
	}
	start := len(u.out.Numbers)
	u.out.Numbers = append(u.out.Numbers, object.In(u.out.Numbers, p.Declares)...)
	for _, name := range names {
		if _, known := u.exportSymbols[name]; !known {
			u.exportSymbols[name] = u.addSymbol(name, object.Property, p.stmt.Loc)
			u.out.Symbols[u.exportSymbols[name]].Flags = object.Assigned
		}
		u.out.Numbers = append(u.out.Numbers, u.exportSymbols[name])
	}
	p.Declares = object.Range{Start: uint32(start), End: uint32(len(u.out.Numbers))}
}

// noteMember notes how a CommonJS module uses a member of exports or module, and reports whether
// that is all that it does with the object here.
func (w *walker) noteMember(base es.Expr, name string, role object.Role) bool {
	if w.isSymbol(base, w.tree.ModuleRef) {
		w.signs.inspectsModule = w.signs.inspectsModule || slices.Contains([]string{"id", "loaded", "parent", "children", "require", "filename", "paths"}, name)
	}
	if name == "" || name == "__proto__" || role == object.Call || !w.isExports(base) {
		return false
	}
	if w.signs.readExports == nil {
		w.signs.readExports = map[string]bool{}
	}
	// A part that does more than set it is kept anyway, and may read it.
	w.signs.readExports[name] = w.signs.readExports[name] || role != object.Write || !w.eager || w.part.Flags&object.Effect != 0
	return true
}

// asksIfMain reports whether two operands are require.main and module.
func (u *unit) asksIfMain(main, module es.Expr) bool {
	base, name, isMember := memberOf(main)
	return isMember && u.isSymbol(module, u.tree.ModuleRef) && object.NamesMain(u.globalName(base), name)
}

func (u *unit) isModuleExports(expr es.Expr) bool {
	base, name, ok := memberOf(expr)
	return ok && name == "exports" && u.isSymbol(base, u.tree.ModuleRef)
}

func (u *unit) isExports(expr es.Expr) bool {
	return u.isSymbol(expr, u.tree.ExportsRef) || u.isModuleExports(expr)
}

// detectExport finds the names that an assignment exports, by the patterns that Node looks for.
func (w *walker) detectExport(target, value es.Expr) {
	if base, name, ok := memberOf(target); ok && w.isExports(base) {
		w.signs.exports = append(w.signs.exports, name)
		w.signs.holdsExports = w.signs.holdsExports || name == "__esModule" && !w.surelyMarks(target.Data, value)
	}
	if !w.isModuleExports(target) {
		return
	}
	w.detectReexport(value)
	if literal, ok := value.Data.(*es.EObject); ok {
		for _, property := range literal.Properties {
			if name, ok := propertyName(property.Key); ok {
				w.signs.exports = append(w.signs.exports, name)
			} else if property.Kind == es.PropertySpread {
				w.detectReexport(property.ValueOrNil)
			}
		}
	}
}

// detectExportCall finds what defineProperty, and TypeScript's helpers for export *, export.
func (w *walker) detectExportCall(call *es.ECall) (marksModule bool) {
	switch callee := w.lastName(call.Target); {
	case callee == "defineProperty" && len(call.Args) == 3:
		// At the top level, any object may be about to become module.exports.
		isExports, value := w.isExports(call.Args[0]), literalValue(call.Args[2], "value")
		w.signs.definesGetters = w.signs.definesGetters || value.Data == nil && (isExports || w.eager)
		if name, ok := propertyName(call.Args[1]); ok && isExports {
			w.signs.exports = append(w.signs.exports, name)
			return name == "__esModule" && w.objectMethod(call) == callee && w.surelyMarks(call, value)
		}
	case callee == "defineProperties" && len(call.Args) == 2:
		w.signs.definesGetters = w.signs.definesGetters || w.isExports(call.Args[0]) || w.eager
	case (callee == "__exportStar" || callee == "__export") && len(call.Args) > 0:
		w.detectReexport(call.Args[0])
	}
	return false
}

// surelyMarks reports whether a call, or the target of an assignment, sets __esModule to true under no condition.
func (w *walker) surelyMarks(node es.E, value es.Expr) bool {
	var reaches func(es.Expr) bool
	reaches = func(expr es.Expr) bool {
		e, ok := expr.Data.(*es.EBinary)
		return expr.Data == node || ok && (e.Op == es.BinOpAssign && e.Left.Data == node ||
			e.Op == es.BinOpComma && (reaches(e.Left) || reaches(e.Right)))
	}
	stmt, isExpression := w.part.stmt.Data.(*es.SExpr)
	return isTrue(value) && isExpression && reaches(stmt.Value)
}

func (w *walker) detectReexport(value es.Expr) {
	if index, ok := w.bundledRequire(value); ok {
		w.out.Imports[index].Flags |= object.Star
	}
}
