package compile

import (
	"cmp"
	"slices"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// The side-effect summary comes from running each part, and each top-level function, on abstract
// values. A run ends at the first thing that has an effect for certain. What depends on other
// modules, or on what else the bundle keeps, is written down as facts for the link to check.
//
// One idea keeps this sound. An object that a part made can be changed only by code that mentions
// it, and such code keeps that part. So while the part is not kept, the object is as it was made,
// and reading or writing it does nothing that anyone can see.

// valueKind is how much a run knows of a value.
type valueKind uint8

const (
	unknown   valueKind = iota
	primitive           // a number, string, boolean, null or undefined
	argument            // a parameter: primitive if the caller passed only primitives
	linked              // a top-level name, perhaps with members, which the link knows more of
)

// value is an abstract value.
type value struct {
	kind    valueKind
	shape   *shape // if it is an object that this module made
	symbol  uint32 // if linked
	members string
	steps   uint8
}

// shape is what is known of an object, array, function or class.
type shape struct {
	part           int // the part that made it, or -1 if a function made it for itself
	props          map[string]*shape
	accessors      []string
	privates       []uint32 // the private fields that it has so far
	replaced       []*shape // what its prototype property held before, with nil for a value that is not known
	complete       bool     // props lists every property, with nil for a value that is not known
	oddKeys        bool     // one of its own may be __proto__
	specialKeys    bool     // one of its own is a key that a function or array treats specially
	special        bool     // a function or array
	opaque         bool     // any property may be an accessor, or read-only
	inherits       value    // its prototype, unless that is a built-in one
	inherited      object.Ability
	callable       bool // it can be extended
	fixedPrototype bool // a class
}

// run is one abstract evaluation.
type run struct {
	*unit
	analysis     *analysis
	part         int // -1 in a function's summary
	number       int // once it has set an inner variable
	this         value
	base         value // in a constructor, the class that it extends
	returned     value // any of what the current function has returned so far
	calledSuper  bool
	exports      []string // the properties of a CommonJS exports object that it sets
	facts        []object.Fact
	stopped      bool // it met an effect
	inDeadZone   bool // which was a read of a top-level variable in its dead zone
	reads        bool // it depends on when it happens
	needsArgs    bool // it is free of effects only for primitive arguments
	usedThis     bool
	inParameters bool
	branches     int // how many conditions guard the current statement
	depth        int
}

// analysis is what runs share.
type analysis struct {
	values []value // of top-level symbols, as far as the parts have run
	// For each function, the top-level symbols that it reads or calls, which must be ready before it runs.
	touches [][]uint32
	ready   []bool
	assumed []uint32 // the functions that the current call of isReady has marked as ready
	written []bool
	current uint32 // the function being summarised

	inner []innerValue // by the parser's symbol number
	runs  int
}

// innerValue is the value of a variable that is not top-level, for the one run that set it.
type innerValue struct {
	value
	run int
}

func (r *run) setInner(inner uint32, v value) {
	if r.number == 0 {
		r.analysis.runs++
		r.number = r.analysis.runs
	}
	r.analysis.inner[inner] = innerValue{v, r.number}
}

func (r *run) innerValue(inner uint32) (v value, isSet bool) {
	if held := &r.analysis.inner[inner]; r.number != 0 && held.run == r.number {
		return held.value, true
	}
	return value{}, false
}

func (u *unit) summariseEffects() {
	count, a := len(u.out.Symbols), &u.analysis
	*a = analysis{
		values: zeroed(a.values, count), touches: zeroed(a.touches, count), ready: zeroed(a.ready, count),
		written: zeroed(a.written, count), inner: zeroed(a.inner, len(u.locals)), assumed: a.assumed,
	}
	for i := range u.parts {
		if declared := object.In(u.out.Numbers, u.parts[i].Declares); len(declared) == 1 && !u.isAssigned(declared[0]) {
			u.summariseFunction(a, &u.parts[i], declared[0])
		}
	}
	for i := range u.parts {
		part := &u.parts[i]
		if part.Kind == object.FunctionDecl {
			continue
		}
		r := run{unit: u, analysis: a, part: i}
		r.stmt(part.stmt)
		// Direct eval can mention any name without the link's knowing.
		if r.stopped || u.tree.ModuleScope.ContainsDirectEval {
			part.Flags |= object.Effect | object.Runs
		} else {
			r.keep(uint32(i))
			u.declareExports(part, r.exports)
		}
		if r.reads {
			part.Flags |= object.ReadsState
		}
	}
	for symbol, v := range a.values {
		if !u.isAssigned(uint32(symbol)) {
			u.summariseValue(a, uint32(symbol), v)
		}
	}
	slices.SortFunc(u.out.Facts, func(a, b object.Fact) int {
		return cmp.Or(cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Subject, b.Subject))
	})
	u.out.Facts = slices.Compact(u.out.Facts)
}

func (u *unit) isAssigned(symbol uint32) bool {
	return u.out.Symbols[symbol].Flags&object.Assigned != 0
}

func (r *run) keep(owner uint32) {
	for _, fact := range r.facts {
		fact.Owner = owner
		r.out.Facts = append(r.out.Facts, fact)
	}
}

// grant gives a symbol an ability, unless the run met an effect. An ability that needs primitive
// arguments is numbered one after the ability that does not.
func (r *run) grant(symbol uint32, ability object.Ability) {
	if r.stopped {
		return
	}
	if r.needsArgs {
		ability++
	}
	r.out.Symbols[symbol].Abilities |= 1 << ability
	r.keep(ability.Owner(symbol))
}

// summariseFunction finds whether calling or constructing a top-level function or class has an effect.
func (u *unit) summariseFunction(a *analysis, part *part, symbol uint32) {
	a.current = symbol
	// A function that passes its arguments on may take objects too, if those that it calls do.
	try := func(ability object.Ability, body func(r *run, args value)) *run {
		r := &run{unit: u, analysis: a, part: -1}
		body(r, value{kind: argument})
		if r.grant(symbol, ability); r.needsArgs && !r.stopped {
			again := &run{unit: u, analysis: a, part: -1}
			body(again, value{})
			again.grant(symbol, ability)
		}
		return r
	}
	var fn *es.Fn
	var class *es.Class
	isArrow := false
	switch s := part.stmt.Data.(type) {
	case *es.SFunction:
		fn = &s.Fn
		a.values[symbol] = newFunction(u.tops[symbol].part, fn)
	case *es.SClass:
		class = &s.Class
	}
	switch e := u.initialiser(symbol).(type) {
	case *es.EFunction:
		fn = &e.Fn
	case *es.EArrow:
		fn, isArrow = functionOf(e), true
	case *es.EClass:
		class = &e.Class
	}
	self := value{kind: linked, symbol: symbol}
	switch {
	case class != nil:
		try(object.Constructible, func(r *run, args value) { r.construct(class, self, args) })
	case fn == nil:
	case fn.HasNoSideEffectsComment || u.tree.Symbols[u.tops[symbol].ref.InnerIndex].Flags.Has(es.CallCanBeUnwrappedIfUnused):
		a.touches[symbol] = nil
		u.out.Symbols[symbol].Abilities |= 1<<object.Callable | 1<<object.Constructible
	default:
		called := try(object.Callable, func(r *run, args value) { r.invoke(fn, nil, args) })
		if isArrow || fn.IsAsync || fn.IsGenerator || called.stopped && !called.usedThis {
			return
		}
		try(object.Constructible, func(r *run, args value) {
			r.this.shape = &shape{part: -1, inherits: self, inherited: object.PlainPrototype}
			r.invokeConstructor(fn, args)
		})
	}
}

func functionOf(e *es.EArrow) *es.Fn {
	return &es.Fn{Args: e.Args, Body: e.Body, HasRestArg: e.HasRestArg, HasNoSideEffectsComment: e.HasNoSideEffectsComment, IsAsync: e.IsAsync}
}

// summariseValue records what other modules may do with a symbol once this one has run.
func (u *unit) summariseValue(a *analysis, symbol uint32, v value) {
	if v.kind == primitive {
		u.out.Symbols[symbol].Abilities |= 1 << object.Primitive
	}
	if v.shape == nil {
		return
	}
	if v.shape.callable {
		u.out.Symbols[symbol].Abilities |= 1 << object.Extensible
	}
	// A constructor is summarised before the parts that can give its prototype a setter have run.
	if prototype := v.shape.props["prototype"]; v.shape.fixedPrototype && (prototype == nil || prototype.opaque) {
		u.out.Symbols[symbol].Abilities &^= 1<<object.Constructible | 1<<object.ConstructibleOnPrimitives
	}
	for ability, s := range []*shape{object.Plain: v.shape, object.PlainPrototype: v.shape.props["prototype"]} {
		if s != nil {
			r := run{unit: u, analysis: a, part: -1}
			r.access(s, "")
			if object.Ability(ability) == object.PlainPrototype {
				r.accessReplaced(v.shape)
			}
			r.grant(symbol, object.Ability(ability))
		}
	}
}

// accessReplaced checks a function's earlier prototypes, since a summary stands for calls at any time.
func (r *run) accessReplaced(s *shape) {
	for _, prototype := range s.replaced {
		if prototype == nil {
			r.stop()
			return
		}
		r.access(prototype, "")
	}
}

func (r *run) stop() value {
	r.stopped = true
	return value{}
}

// need records that the run has no effect only if a linked value has an ability.
func (r *run) need(ability object.Ability, v value) {
	if v.kind != linked {
		r.stop()
	}
	if !r.stopped {
		ref := r.addRef(refKey{index: v.symbol, members: v.members, steps: v.steps, role: object.Described})
		r.facts = append(r.facts, object.Fact{Kind: ability, Subject: ref})
	}
}

// watch records that the run has no effect only while a part is left out.
func (r *run) watch(part int) {
	if part >= 0 && part != r.part {
		r.reads = true
		r.facts = append(r.facts, object.Fact{Kind: object.Watches, Subject: uint32(part)})
	}
}

// convert is what an operator does to an operand. It would call an object's valueOf.
func (r *run) convert(v value) value {
	switch v.kind {
	case primitive:
	case argument:
		r.needsArgs = true
	default:
		r.need(object.Primitive, v)
	}
	return value{kind: primitive}
}

// access checks that a property of a shape, or any property if name is empty, is an ordinary one.
func (r *run) access(s *shape, name string) {
	r.watch(s.part)
	if s.opaque || object.IsSpecialProperty(name) || len(s.accessors) > 0 && (name == "" || slices.Contains(s.accessors, name)) {
		r.stop()
	}
	if s.inherits.shape != nil {
		r.access(s.inherits.shape, name)
	} else if s.inherited != 0 {
		r.need(s.inherited, s.inherits)
	}
}

// anyPrivate stands for every private name, so nothing is remembered under it.
const anyPrivate = "#"

// isSpecialKey reports whether giving a function or an array such a property may throw or run code.
func isSpecialKey(name string) bool { return name == "prototype" || object.IsSpecialProperty(name) }

// maxProps bounds what a shape remembers, so that large tables cost nothing.
const maxProps = 128

// set remembers a property's value, if that is an object and the assignment is sure to happen.
func (r *run) set(s *shape, name string, v value) {
	known := v.shape
	if name == anyPrivate || r.branches > 0 {
		known = nil
	}
	if isSpecialKey(name) {
		s.specialKeys, s.oddKeys = true, s.oddKeys || name == "__proto__"
		if name == "prototype" {
			s.replaced, s.callable = append(s.replaced, s.props[name]), s.callable && !v.mayBePrimitive()
		}
	}
	switch {
	case name == "":
		clear(s.props)
		s.complete, s.oddKeys = false, true
	case known == nil && !s.complete || len(s.props) >= maxProps:
		delete(s.props, name)
		s.complete = false
	case s.props == nil:
		s.props = map[string]*shape{name: known}
	default:
		s.props[name] = known
	}
}

// isReady reports whether every top-level name that a function can reach has been initialised.
func (r *run) isReady(function uint32) bool {
	a := r.analysis
	a.assumed = a.assumed[:0]
	if r.markReady(function, r.depth) {
		return true
	}
	// In a cycle, any of them may have counted on the one that failed.
	for _, symbol := range a.assumed {
		a.ready[symbol] = false
	}
	return false
}

func (r *run) markReady(function uint32, depth int) bool {
	a := r.analysis
	if a.ready[function] {
		return true
	}
	a.ready[function], a.assumed = true, append(a.assumed, function)
	return depth < maxDepth && !slices.ContainsFunc(a.touches[function], func(symbol uint32) bool {
		return !r.isInitialised(symbol) || !r.markReady(symbol, depth+1)
	})
}

func (r *run) isInitialised(symbol uint32) bool {
	return r.out.Symbols[symbol].Kind == object.Function || r.tops[symbol].part < r.part
}
