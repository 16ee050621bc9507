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
	slices.Sort(signs.exports)
	for _, name := range slices.Compact(signs.exports) {
		u.out.Exports = append(u.out.Exports, object.Export{Name: u.out.AddText(name), Symbol: object.None})
	}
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
func (w *walker) detectExportCall(call *es.ECall) {
	_, callee, _ := memberOf(call.Target)
	if ref, ok := identifier(call.Target); ok {
		callee = w.tree.Symbols[ref.InnerIndex].OriginalName
	}
	switch {
	case callee == "defineProperty" && len(call.Args) == 3 && w.isExports(call.Args[0]):
		if name, ok := propertyName(call.Args[1]); ok {
			w.signs.exports = append(w.signs.exports, name)
		}
	case (callee == "__exportStar" || callee == "__export") && len(call.Args) > 0:
		w.detectReexport(call.Args[0])
	}
}

func (w *walker) detectReexport(value es.Expr) {
	if e, ok := value.Data.(*es.ERequireString); ok {
		w.out.Imports[w.record(e.ImportRecordIndex, object.Require)].Flags |= object.Star
	}
}
