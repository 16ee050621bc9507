package compile

import (
	"slices"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// namespaceObject recognises N || (N = {}), with which TypeScript opens an enum or a namespace.
// Inside another namespace N is a property, and in CommonJS the object is exported on the way.
func (r *run) namespaceObject(e *es.EBinary) (value, bool) {
	if e.Op != es.BinOpLogicalOr && e.Op != es.BinOpLogicalOrAssign || r.part < 0 || r.branches > 0 {
		return value{}, false
	}
	fresh, exported := e.Right, es.Expr{}
	if e.Op == es.BinOpLogicalOr {
		var target es.Expr
		if target, fresh = assignmentOf(fresh); !r.isSameTarget(e.Left, target) {
			exported = target
			target, fresh = assignmentOf(fresh)
		}
		if _, isExport := r.exportName(exported); !r.isSameTarget(e.Left, target) || exported.Data != nil && !isExport {
			return value{}, false
		}
	}
	if literal, ok := fresh.Data.(*es.EObject); !ok || len(literal.Properties) > 0 {
		return value{}, false
	}
	var s *shape
	if ref, isName := identifier(e.Left); isName {
		s = r.openVariable(r.symbol(ref))
	} else if base, name, ok := memberOf(e.Left); ok && r.isPath(base) {
		s = r.openProperty(r.expr(base).shape, name)
	}
	if s != nil {
		r.putExport(exported)
	}
	return value{shape: s}, s != nil
}

// assignmentOf splits a = b, or gives nothing.
func assignmentOf(expr es.Expr) (target, source es.Expr) {
	if e, ok := expr.Data.(*es.EBinary); ok && e.Op == es.BinOpAssign {
		return e.Left, e.Right
	}
	return target, source
}

// isPath reports whether an expression only names a variable and properties, so that running it twice does no harm.
func (r *run) isPath(expr es.Expr) bool { return r.isSameTarget(expr, expr) }

// isSameTarget reports whether two expressions are the same path.
func (r *run) isSameTarget(a, b es.Expr) bool {
	if ref, isName := identifier(a); isName {
		return r.isSymbol(b, ref)
	}
	base, name, isMember := memberOf(a)
	other, otherName, _ := memberOf(b)
	return isMember && name == otherName && r.isSameTarget(base, other)
}

// openVariable returns the object that a top-level variable holds, which it makes if there is none yet.
func (r *run) openVariable(symbol uint32) *shape {
	a := r.analysis
	if int(symbol) >= len(a.values) || a.written[symbol] || r.tops[symbol].declarations != 1 || !r.isInitialised(symbol) {
		return nil
	}
	if r.out.Symbols[symbol].Kind > object.Function {
		return nil // After var exports, it still holds what Node passed.
	}
	declared := r.tops[symbol].part
	if a.values[symbol].shape == nil {
		if s, ok := r.parts[declared].stmt.Data.(*es.SFunction); ok {
			a.values[symbol] = newFunction(declared, &s.Fn)
		} else if r.parts[declared].Flags&object.Uninitialised != 0 {
			a.values[symbol] = value{shape: &shape{part: declared, complete: true}}
		}
	}
	r.watch(declared)
	return a.values[symbol].shape
}

// openProperty does the same for a property. Even an empty object inherits some, which are built-ins.
func (r *run) openProperty(holder *shape, name string) *shape {
	if holder == nil || name == "" {
		return nil
	}
	r.access(holder, name)
	if _, isSet := holder.props[name]; !isSet && holder.complete && !slices.Contains(objectPrototypeMethods, name) {
		r.set(holder, name, value{shape: &shape{part: r.part, complete: true}})
	}
	return holder.props[name]
}
