package compile

import (
	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// maxDepth bounds how deeply a run follows calls.
const maxDepth = 64

// block runs statements, and returns the value of a return that is sure to be the one taken.
func (r *run) block(list []es.Stmt) (result value) {
	for _, stmt := range list {
		if s, ok := stmt.Data.(*es.SFunction); ok {
			r.bindName(s.Fn.Name.Ref, newFunction(r.part, &s.Fn))
		}
	}
	start := r.branches
	for _, stmt := range list {
		if s, ok := stmt.Data.(*es.SReturn); ok && r.depth > 0 && r.branches == start {
			return r.leave(s)
		}
		if r.stmt(stmt); r.stopped {
			break
		}
	}
	return value{}
}

// leave evaluates what a return statement gives.
func (r *run) leave(s *es.SReturn) value {
	if r.base != (value{}) && r.depth == 1 && s.ValueOrNil.Data != nil {
		return r.stop() // A subclass's constructor cannot return a primitive.
	}
	v := r.expr(s.ValueOrNil)
	r.returned = either(r.returned, v)
	return v
}

func (r *run) stmt(stmt es.Stmt) {
	switch s := stmt.Data.(type) {
	case nil, *es.SEmpty, *es.SComment, *es.SDirective, *es.SFunction, *es.STypeScript:
	case *es.SExpr:
		r.expr(s.Value)
	case *es.SLocal:
		if s.Kind.IsUsing() {
			r.stop()
		}
		for _, decl := range s.Decls {
			if decl.ValueOrNil.Data != nil || s.Kind != es.LocalVar {
				r.bind(decl.Binding, r.expr(decl.ValueOrNil), decl.ValueOrNil)
			}
		}
	case *es.SClass:
		r.class(&s.Class)
	case *es.SReturn:
		if r.depth == 0 {
			r.stop() // At the top of a CommonJS module.
		}
		r.leave(s)
		r.branches += maxDepth // Whatever follows may not happen.
	case *es.SBlock:
		r.nestedBlock(s.Stmts)
	case *es.SIf:
		r.expr(s.Test)
		r.branches++
		r.stmt(s.Yes)
		r.stmt(s.NoOrNil)
		r.branches--
	case *es.STry:
		// Nothing that a run accepts can throw, so the catch block is never reached.
		if r.profile.TryCatchDeoptimization {
			r.stop()
		}
		if r.nestedBlock(s.Block.Stmts); s.Finally != nil {
			r.nestedBlock(s.Finally.Block.Stmts)
		}
	default:
		r.stop() // A loop may not end.
	}
}

func (r *run) nestedBlock(list []es.Stmt) {
	for _, stmt := range list {
		if r.stmt(stmt); r.stopped {
			return
		}
	}
}

// bind gives a pattern a value. The expression is what the value came from, if there is one.
func (r *run) bind(binding es.Binding, v value, from es.Expr) {
	switch b := binding.Data.(type) {
	case *es.BMissing:
	case *es.BIdentifier:
		r.bindName(b.Ref, v)
	case *es.BObject:
		for _, p := range b.Properties {
			name, known := propertyName(p.Key)
			if !known {
				r.stop()
				return
			}
			r.bindDefault(p.Value, r.get(v, name), p.DefaultValueOrNil)
		}
		if len(b.Properties) == 0 && v.shape == nil {
			r.stop()
		}
	case *es.BArray:
		if _, isArray := from.Data.(*es.EArray); !isArray {
			r.stop()
		}
		for _, item := range b.Items {
			r.bindDefault(item.Binding, value{}, item.DefaultValueOrNil)
		}
	}
}

func (r *run) bindDefault(binding es.Binding, v value, fallback es.Expr) {
	if fallback.Data != nil {
		r.branches++
		v = either(v, r.expr(fallback))
		r.branches--
	}
	r.bind(binding, v, es.Expr{})
}

func (r *run) bindName(ref es.Ref, v value) {
	inner := r.follow(ref)
	symbol := r.symbol(ref)
	if symbol == object.None {
		if r.branches > 0 && r.tree.Symbols[inner].Kind == es.SymbolHoisted || r.tree.Symbols[inner].Flags.Has(es.CouldPotentiallyBeMutated) {
			v = value{}
		}
		r.setInner(inner, v)
		return
	}
	if r.branches > 0 || r.stopped || v.kind != primitive && v.shape == nil {
		v = value{}
	}
	if v.shape != nil {
		v = value{shape: v.shape}
	}
	if int(symbol) < len(r.analysis.values) {
		r.analysis.values[symbol] = v
	}
	if kind := r.out.Symbols[symbol].Kind; kind == object.ExportsObject || kind == object.ModuleObject {
		r.stop()
	}
}

// invoke runs a function's body. Parameters past the given arguments get the value rest. It gives
// the value that is sure to be returned, if there is one, and what all the returns have in common.
func (r *run) invoke(fn *es.Fn, args []value, rest value) (result, returned value) {
	if r.depth++; r.depth > maxDepth {
		return r.stop(), value{}
	}
	branches, outer, inParameters := r.branches, r.returned, r.inParameters
	r.returned, r.inParameters = aPrimitive, true
	for i, arg := range fn.Args {
		v := rest
		if i < len(args) {
			v = args[i]
		}
		if fn.HasRestArg && i == len(fn.Args)-1 {
			v = value{}
		}
		r.bindDefault(arg.Binding, v, arg.DefaultOrNil)
	}
	if r.inParameters = inParameters; !fn.IsGenerator && !r.stopped {
		result = r.block(fn.Body.Block.Stmts)
	}
	returned = r.returned
	r.depth, r.branches, r.returned = r.depth-1, branches, outer
	if fn.IsAsync {
		r.convert(returned) // The promise would call an object's then.
	}
	if fn.IsAsync || fn.IsGenerator {
		return value{}, value{}
	}
	return result, returned
}

// invokeConstructor runs a constructor. It must leave an ordinary new object, for a subclass to write to.
func (r *run) invokeConstructor(fn *es.Fn, args value) {
	_, returned := r.invoke(fn, nil, args)
	if r.convert(returned); r.this.shape.opaque {
		r.stop()
	}
}

func newFunction(part int, fn *es.Fn) value {
	s := &shape{part: part, special: true}
	if fn != nil && !fn.IsAsync && !fn.IsGenerator {
		s.callable, s.props = true, map[string]*shape{"prototype": {part: part}}
	}
	return value{shape: s}
}

// key evaluates a property's key, and returns its name if that is known.
func (r *run) key(key es.Expr) string {
	if name, ok := propertyName(key); ok {
		return name
	}
	if _, private := key.Data.(*es.EPrivateIdentifier); private {
		return anyPrivate
	}
	if !es.IsSymbolInstance(key.Data) {
		r.convert(r.expr(key))
	}
	return ""
}

// define adds one member of a class or object literal to a shape.
func (r *run) define(s *shape, p *es.Property, name string, v value) {
	if p.Kind == es.PropertyGetter || p.Kind == es.PropertySetter {
		s.accessors, s.opaque = append(s.accessors, name), s.opaque || name == ""
	} else if name != "" {
		r.set(s, name, v)
	}
}

// class runs a class's definition: its heritage, its keys and its static members.
func (r *run) class(class *es.Class) value {
	self := newFunction(r.part, &es.Fn{})
	prototype := self.shape.props["prototype"]
	self.shape.fixedPrototype = true
	if base := class.ExtendsOrNil; base.Data != nil {
		v := r.expr(base)
		switch {
		case isStandardClass(r.globalName(base)):
			prototype.opaque = r.globalName(base) != "Error"
		case v.shape != nil && v.shape.callable && !v.shape.opaque:
		default:
			r.need(object.Extensible, v)
		}
		if r.globalName(base) == "" {
			self.shape.inherits, self.shape.inherited = v, object.Plain
			prototype.inherits, prototype.inherited = v, object.PlainPrototype
		}
		if v.shape != nil {
			// A function's prototype can be replaced later, and the class keeps the one it has now.
			prototype.inherits = value{shape: v.shape.props["prototype"]}
		}
	}
	for i := range class.Properties {
		if p := &class.Properties[i]; p.ClassStaticBlock == nil {
			holder := prototype
			if p.Flags.Has(es.PropertyIsStatic) {
				holder = self.shape
			}
			name := r.key(p.Key)
			if r.define(holder, p, name, value{}); holder == self.shape && name == "prototype" {
				r.stop()
			}
		}
	}
	if class.Name != nil {
		r.bindName(class.Name.Ref, self)
	}
	outer := r.this
	r.this = self
	for i := range class.Properties {
		if p := &class.Properties[i]; p.ClassStaticBlock != nil {
			r.nestedBlock(p.ClassStaticBlock.Block.Stmts)
		} else if p.Flags.Has(es.PropertyIsStatic) && p.ValueOrNil.Data == nil {
			if v, isPublic := r.field(p); isPublic {
				name, _ := propertyName(p.Key)
				r.set(self.shape, name, v)
			}
		}
	}
	r.this = outer
	return self
}

// field runs a field's initialiser. A private one can be used from then on.
func (r *run) field(p *es.Property) (v value, isPublic bool) {
	v = r.expr(p.InitializerOrNil)
	private, isPrivate := p.Key.Data.(*es.EPrivateIdentifier)
	if isPrivate {
		r.this.shape.privates = append(r.this.shape.privates, private.Ref.InnerIndex)
	}
	return v, !isPrivate
}

// construct runs what new does for a top-level class.
func (r *run) construct(class *es.Class, self, args value) {
	// Whoever uses the class could add a setter to its prototype.
	instance := &shape{part: r.tops[self.symbol].part}
	r.this = value{shape: instance}
	if class.ExtendsOrNil.Data != nil {
		// The base's constructor may set any property, so this class must not turn one into an accessor.
		r.base = r.expr(class.ExtendsOrNil)
		r.need(object.PlainPrototype, self)
	}
	var constructor *es.Fn
	for i := range class.Properties {
		p := &class.Properties[i]
		name, _ := propertyName(p.Key)
		switch fn, isFunction := p.ValueOrNil.Data.(*es.EFunction); {
		case p.Flags.Has(es.PropertyIsStatic) || p.ClassStaticBlock != nil:
		case isFunction && name == "constructor" && !p.Flags.Has(es.PropertyIsComputed):
			constructor = &fn.Fn
		default:
			r.define(instance, p, name, value{})
		}
	}
	for i := range class.Properties {
		if p := &class.Properties[i]; !p.Flags.Has(es.PropertyIsStatic) && p.ValueOrNil.Data == nil {
			r.field(p)
		}
	}
	switch {
	case constructor != nil:
		r.invokeConstructor(constructor, args)
	case class.ExtendsOrNil.Data != nil:
		r.callLinked(object.Constructible, r.base, []value{args})
	}
	if class.ExtendsOrNil.Data != nil && constructor != nil && !r.calledSuper {
		r.stop()
	}
}
