package compile

import (
	"slices"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

var aPrimitive = value{kind: primitive}

// either is the value of a choice between two.
func either(a, b value) value {
	if a.mayBePrimitive() && b.mayBePrimitive() {
		return value{kind: max(a.kind, b.kind)}
	}
	return value{}
}

func (v value) mayBePrimitive() bool { return v.kind == primitive || v.kind == argument }

func (r *run) expr(expr es.Expr) value {
	if r.stopped {
		return value{}
	}
	switch e := bare(expr.Data).(type) {
	case nil, *es.EString, *es.ENumber, *es.EBoolean, *es.ENull, *es.EUndefined, *es.EMissing, *es.EInlinedEnum:
		return aPrimitive
	case *es.EBigInt, *es.ERegExp, *es.EImportMeta, *es.ENewTarget:
		return value{}
	case *es.EIdentifier, *es.EImportIdentifier:
		return r.name(expr)
	case *es.EThis:
		if r.usedThis = true; r.base != (value{}) && !r.calledSuper {
			return r.stop()
		}
		return r.this
	case *es.EFunction:
		return newFunction(r.part, &e.Fn)
	case *es.EArrow:
		return newFunction(r.part, nil)
	case *es.EClass:
		return r.class(&e.Class)
	case *es.EAnnotation:
		if e.Flags.Has(es.CanBeRemovedIfUnusedFlag) {
			return value{}
		}
		return r.expr(e.Value)
	case *es.EObject:
		return r.objectLiteral(e)
	case *es.EArray:
		r.arguments(e.Items)
		return value{shape: &shape{part: r.part, special: true}}
	case *es.ETemplate:
		if e.TagOrNil.Data != nil && !e.CanBeUnwrappedIfUnused {
			return r.stop()
		}
		for _, part := range e.Parts {
			if v := r.expr(part.Value); e.TagOrNil.Data == nil {
				r.convert(v)
			}
		}
		if e.TagOrNil.Data != nil {
			r.reads = true
			return value{}
		}
		return aPrimitive
	case *es.EDot:
		if e.CanBeRemovedIfUnused {
			return r.standardValue(e)
		}
		return r.get(r.expr(e.Target), e.Name)
	case *es.EIndex:
		return r.get(r.index(e))
	case *es.EUnary:
		return r.unary(e)
	case *es.EBinary:
		return r.binary(expr, e)
	case *es.EIf:
		r.expr(e.Test)
		return either(r.guarded(expr, e.Yes), r.guarded(expr, e.No))
	case *es.ECall:
		return r.call(e)
	case *es.ENew:
		args := r.arguments(e.Args)
		if e.CanBeUnwrappedIfUnused || r.standardConstruction(e, args) {
			r.reads = r.reads || !isStandardClass(r.globalName(e.Target))
			return value{}
		}
		return r.callLinked(object.Constructible, r.callee(e.Target), args)
	}
	return r.stop()
}

// guarded runs one branch of a condition. A global that typeof has just found can be read safely.
func (r *run) guarded(whole, branch es.Expr) value {
	if r.globalName(branch) != "" && es.MakeHelperContext(func(ref es.Ref) bool {
		return r.tree.Symbols[r.follow(ref)].Kind == es.SymbolUnbound
	}).ExprCanBeRemovedIfUnused(whole) {
		r.reads = true
		return value{}
	}
	r.branches++
	defer func() { r.branches-- }()
	return r.expr(branch)
}

// name reads a variable.
func (r *run) name(expr es.Expr) value {
	if id, ok := expr.Data.(*es.EIdentifier); ok && id.MustKeepDueToWithStmt {
		return r.stop()
	} else if r.globalName(expr) != "" {
		if r.reads = r.reads || !isStandardClass(r.globalName(expr)); !id.CanBeRemovedIfUnused && r.profile.UnknownGlobalSideEffects {
			r.stop() // It may not exist.
		}
		return value{}
	}
	ref, _ := identifier(expr)
	symbol := r.symbol(ref)
	if symbol == object.None {
		v, bound := r.innerValue(r.follow(ref))
		if kind := r.tree.Symbols[r.follow(ref)].Kind; !bound && (r.inParameters || !kind.IsHoistedOrFunction()) && kind != es.SymbolArguments {
			r.stop() // It is in its dead zone.
		}
		return v
	}

	v := value{kind: linked, symbol: symbol}
	switch kind := r.out.Symbols[symbol].Kind; {
	case kind.IsImport():
		if r.part < 0 {
			r.need(object.Reads, v) // In a cycle, it may be in its dead zone.
		}
	case int(symbol) >= len(r.analysis.values) || kind > object.Function:
		r.reads = true
		return value{}
	case r.part < 0:
		r.analysis.touches[r.analysis.current] = append(r.analysis.touches[r.analysis.current], symbol)
	case !r.isInitialised(symbol) && r.analysis.values[symbol].shape == nil:
		if kind.Lexical() {
			r.inDeadZone = true
			r.stop()
		}
		return value{}
	case r.isAssigned(symbol):
		r.reads = true
		return value{}
	case r.analysis.values[symbol].kind == primitive:
		return aPrimitive
	default:
		v.shape = r.analysis.values[symbol].shape
	}
	return v
}

// withMember extends a linked value by a step.
func withMember(v value, name string) value {
	if v.kind != linked || v.steps == maxSteps || !es.IsIdentifier(name) {
		return value{}
	}
	if v.steps++; v.members != "" {
		name = v.members + "." + name
	}
	return value{kind: linked, symbol: v.symbol, members: name, steps: v.steps}
}

// index evaluates the object and the key of a[b] or a.#b.
func (r *run) index(e *es.EIndex) (base value, name string) {
	base, name = r.expr(e.Target), r.key(e.Index)
	if private, ok := e.Index.Data.(*es.EPrivateIdentifier); ok && base.shape != nil && !slices.Contains(base.shape.privates, private.Ref.InnerIndex) {
		r.stop()
	}
	return base, name
}

// get reads a property. An empty name stands for one that is not known.
func (r *run) get(base value, name string) value {
	if base.shape != nil && r.profile.PropertyReadSideEffects {
		r.access(base.shape, name)
	}
	if r.reads = r.reads || base.shape == nil || base.shape.part != r.part; base.shape != nil {
		return value{shape: base.shape.props[name]}
	}
	v := withMember(base, name)
	if r.profile.PropertyReadSideEffects {
		r.need(object.Reads, v)
	}
	return v
}

// assign runs an assignment to a variable or a property.
func (r *run) assign(target, source es.Expr) value {
	if r.putExport(target) {
		return r.expr(source)
	}
	var base value
	var name string
	mayBeProto := false
	switch e := target.Data.(type) {
	case *es.EIdentifier:
		v := r.expr(source)
		r.putVariable(e)
		return v
	case *es.EDot:
		base, name = r.expr(e.Target), e.Name
	case *es.EIndex:
		base, name = r.index(e)
		if key := r.lastName(e.Index); es.IsSymbolInstance(e.Index.Data) && (key == "hasInstance" || key == "species") {
			r.stop() // A function may inherit these as read-only.
		}
		mayBeProto = name == "" && !es.IsSymbolInstance(e.Index.Data) && es.KnownPrimitiveType(e.Index.Data) != es.PrimitiveNumber
	}
	v := r.expr(source)

	switch s := base.shape; {
	case s != nil && (r.part >= 0 || s.part < 0 || s == r.this.shape):
		if r.access(s, name); name == "prototype" && s.fixedPrototype {
			r.stop()
		}
		if r.set(s, name, v); mayBeProto && v.kind != primitive {
			// It may now inherit a setter. The value is forgotten, so that adding one to that is an effect.
			s.opaque, v = s.opaque || !isPlainLiteral(source, v), value{}
		}
	case r.part >= 0 && name != "prototype":
		r.need(object.Writes, withMember(base, name))
	default:
		r.stop()
	}
	return v
}

// isPlainLiteral reports whether an expression makes a new object that has no accessor.
func isPlainLiteral(expr es.Expr, v value) bool {
	switch expr.Data.(type) {
	case *es.EFunction, *es.EArrow, *es.EArray, *es.EObject:
		return v.shape != nil && !v.shape.opaque && v.shape.accessors == nil
	}
	return false
}

func (r *run) putVariable(id *es.EIdentifier) {
	symbol, inner := r.symbol(id.Ref), r.follow(id.Ref)
	if symbol == object.None {
		// A function that no statement has declared is an expression, whose name is constant.
		_, bound := r.innerValue(inner)
		if kind := r.tree.Symbols[inner].Kind; kind == es.SymbolUnbound || kind == es.SymbolConst || kind == es.SymbolHoistedFunction && !bound {
			r.stop()
		}
		r.name(es.Expr{Data: id})
		r.setInner(inner, value{})
		return
	}
	if r.part < 0 || !r.isAssigned(symbol) || r.tops[symbol].part < 0 || r.out.Symbols[symbol].Kind > object.Function ||
		r.out.Symbols[symbol].Kind.Lexical() && !r.isInitialised(symbol) {
		r.stop()
		return
	}
	r.watch(r.tops[symbol].part)
	if int(symbol) < len(r.analysis.values) {
		r.analysis.values[symbol] = value{}
		r.analysis.written[symbol] = true
	}
}

func (r *run) objectLiteral(e *es.EObject) value {
	s := &shape{part: r.part}
	for i := range e.Properties {
		p := &e.Properties[i]
		if p.Kind == es.PropertySpread {
			r.copyProps(s, r.expr(p.ValueOrNil))
			continue
		}
		name, v := r.key(p.Key), r.expr(p.ValueOrNil)
		if p.Kind == es.PropertyMethod && v.shape != nil {
			v.shape.callable, v.shape.props = false, nil
		}
		if _, isNull := p.ValueOrNil.Data.(*es.ENull); name == "__proto__" && !isNull {
			s.opaque = true
		} else if name == "" {
			r.set(s, name, v)
		}
		if r.define(s, p, name, v); r.stopped {
			break
		}
	}
	return value{shape: s}
}

// copyProps reads every property of a value, and forgets what they may replace in a shape.
func (r *run) copyProps(to *shape, from value) {
	r.set(to, "", value{})
	if from.shape != nil {
		r.access(from.shape, "")
	} else if from.kind != primitive {
		r.reads = true
		r.need(object.Plain, from)
	}
}

func (r *run) unary(e *es.EUnary) value {
	switch {
	case e.Op == es.UnOpTypeof && e.WasOriginallyTypeofIdentifier && r.globalName(e.Value) != "":
		r.reads = true
	case e.Op == es.UnOpTypeof || e.Op == es.UnOpVoid || e.Op == es.UnOpNot:
		r.expr(e.Value)
	case e.Op == es.UnOpDelete || e.Op.UnaryAssignTarget() != es.AssignTargetNone:
		return r.stop()
	default:
		if _, isBig := e.Value.Data.(*es.EBigInt); isBig && e.Op == es.UnOpNeg {
			return value{}
		}
		r.convert(r.expr(e.Value))
	}
	return aPrimitive
}

func (r *run) binary(whole es.Expr, e *es.EBinary) value {
	if v, ok := r.namespaceObject(e); ok {
		return v
	}
	switch e.Op {
	case es.BinOpAssign:
		return r.assign(e.Left, e.Right)
	case es.BinOpComma:
		r.expr(e.Left)
		return r.expr(e.Right)
	case es.BinOpLogicalAnd, es.BinOpLogicalOr, es.BinOpNullishCoalescing:
		return either(r.expr(e.Left), r.guarded(whole, e.Right))
	case es.BinOpIn, es.BinOpInstanceof:
		return r.stop()
	}
	if e.Op.BinaryAssignTarget() != es.AssignTargetNone {
		return r.stop()
	}
	left, right := r.expr(e.Left), r.expr(e.Right)
	_, withNull := e.Right.Data.(*es.ENull)
	if e.Op != es.BinOpStrictEq && e.Op != es.BinOpStrictNe && (!withNull || e.Op != es.BinOpLooseEq && e.Op != es.BinOpLooseNe) {
		r.convert(left)
		r.convert(right)
	}
	return aPrimitive
}

func (r *run) arguments(list []es.Expr) []value {
	var values []value
	for _, item := range list {
		if spread, ok := item.Data.(*es.ESpread); ok {
			if _, ok := spread.Value.Data.(*es.EArray); !ok {
				r.stop()
			}
			r.expr(spread.Value)
			values = append(values, make([]value, maxArguments-len(values))...)
			values[maxArguments-1] = value{}
		} else if v := r.expr(item); len(values) < maxArguments {
			values = append(values, v)
		} else {
			values[maxArguments-1] = either(values[maxArguments-1], v)
		}
	}
	return values
}

// maxArguments is how many arguments a run tells apart.
const maxArguments = 16

// callee evaluates what is called. Members of an import are left to the link, which may find that
// they are exports of a namespace.
func (r *run) callee(target es.Expr) value {
	if dot, ok := target.Data.(*es.EDot); ok {
		return withMember(r.callee(dot.Target), dot.Name)
	}
	return r.expr(target)
}

func (r *run) call(e *es.ECall) value {
	args := r.arguments(e.Args)
	var fn *es.Fn
	this := r.this
	switch callee := e.Target.Data.(type) {
	case *es.EFunction:
		fn, this = &callee.Fn, value{}
	case *es.EArrow:
		fn = functionOf(callee)
	case *es.ESuper:
		if r.calledSuper || r.branches > 0 {
			return r.stop()
		}
		r.calledSuper = true
		return r.callLinked(object.Constructible, r.base, args)
	}
	if r.stopped {
		return value{}
	}
	if fn != nil && len(fn.Args) < maxArguments {
		// An annotation spares the call whatever its body does, but then nothing is known of the result.
		// The parser also annotates by itself, with no thought for dead zones.
		before := *r
		r.this = this
		result, _ := r.invoke(fn, args, aPrimitive)
		if r.this = before.this; r.stopped && e.CanBeUnwrappedIfUnused && !r.inDeadZone {
			*r = before
			r.reads = true
		}
		return result
	}
	if result, ok := r.standardCall(e, args); ok {
		return result
	}
	if e.CanBeUnwrappedIfUnused {
		r.reads = true
		return value{}
	}
	return r.callLinked(object.Callable, r.callee(e.Target), args)
}

// callLinked calls or constructs a top-level function, of this module or another.
func (r *run) callLinked(ability object.Ability, callee value, args []value) value {
	r.reads = true
	if !slices.ContainsFunc(args, func(v value) bool { return !v.mayBePrimitive() }) {
		ability++
		for _, arg := range args {
			r.convert(arg)
		}
	}
	if r.need(ability, callee); !r.stopped && r.part >= 0 && int(callee.symbol) < len(r.analysis.ready) && !r.isReady(callee.symbol) {
		r.stop()
	}
	return value{}
}
