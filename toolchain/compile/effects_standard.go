package compile

import (
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"
)

// What the language's own functions do. The parser knows some more, and marks those calls pure.

var standardClasses = strings.Fields(`Array Error EvalError Map Object RangeError ReferenceError Set Symbol SyntaxError
	TypeError URIError WeakMap WeakSet`)

func isStandardClass(name string) bool { return slices.Contains(standardClasses, name) }

var objectPrototypeMethods = strings.Fields(`constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString
	valueOf __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__`)

var bufferClasses = strings.Fields(`ArrayBuffer Float32Array Float64Array Int8Array Int16Array Int32Array Uint8Array
	Uint8ClampedArray Uint16Array Uint32Array`)

// standardValue is the value of a member of a standard global, such as Math.PI.
func (r *run) standardValue(e *es.EDot) value {
	if owner := r.globalName(e.Target); (owner == "Math" || owner == "Number") && strings.ToUpper(e.Name) == e.Name {
		return aPrimitive
	}
	return value{}
}

// standardConstruction reports whether a new expression only allocates.
func (r *run) standardConstruction(e *es.ENew, args []value) bool {
	name := r.globalName(e.Target)
	if strings.HasSuffix(name, "Error") && isStandardClass(name) {
		return len(args) == 0 || len(args) == 1 && args[0].kind == primitive
	}
	if !slices.Contains(bufferClasses, name) && name != "Array" || len(args) > 1 {
		return false
	}
	if len(args) == 0 {
		return true
	}
	switch arg := e.Args[0].Data.(type) {
	case *es.ENumber:
		return arg.Value == float64(uint16(arg.Value))
	case *es.EArray:
		return name != "ArrayBuffer" && !slices.ContainsFunc(arg.Items, func(item es.Expr) bool {
			_, isNumber := item.Data.(*es.ENumber)
			return !isNumber
		})
	}
	return false
}

// standardCall runs a call of a standard function, if it is one whose behaviour is known.
func (r *run) standardCall(e *es.ECall, args []value) (value, bool) {
	name := r.globalName(e.Target)
	if dot, ok := e.Target.Data.(*es.EDot); ok && r.globalName(dot.Target) != "" {
		name = r.globalName(dot.Target) + "." + dot.Name
	}
	var first *shape
	if len(args) > 0 && (r.part >= 0 || args[0].shape != nil && args[0].shape.part < 0) {
		first = args[0].shape
	}
	switch {
	case name == "Object.freeze" && len(args) == 1 && first != nil:
		r.watch(first.part)
		first.opaque = true
		return args[0], true
	case e.CanBeUnwrappedIfUnused:
	case name == "Object.assign" && first != nil:
		r.access(first, "")
		for _, source := range args[1:] {
			// Unlike a spread, it assigns, and so a key called __proto__ would set the prototype.
			mayBeProto := source.shape != nil && source.shape.oddKeys || source.shape == nil && source.kind != primitive
			if r.copyProps(first, source); source.shape != nil && source.shape.specialKeys {
				first.specialKeys, r.stopped = true, r.stopped || first.special
			}
			first.opaque = first.opaque || mayBeProto
		}
		return args[0], true
	case name == "Object.defineProperty" && len(args) == 3 && first != nil && isDescriptor(e.Args[2]):
		r.convert(args[1])
		r.access(first, "")
		if key, _ := propertyName(e.Args[1]); first.special && (key == "" || key == "prototype" || key == "length" && !first.callable) {
			r.stop()
		}
		first.opaque = true
		return args[0], true
	case name == "Array.isArray", name == "Number.isInteger", name == "Number.isFinite", name == "Number.isNaN", name == "Boolean":
		return aPrimitive, true
	case name == "Math.random", name == "Date.now":
		r.reads = true
		return aPrimitive, true
	case strings.HasPrefix(name, "Math.") && e.Target.Data.(*es.EDot).CanBeRemovedIfUnused && r.standardValue(e.Target.Data.(*es.EDot)).kind != primitive,
		name == "String", name == "Number", name == "parseInt", name == "parseFloat", name == "String.fromCharCode":
		for _, arg := range args {
			r.convert(arg)
		}
		return aPrimitive, true
	}
	return value{}, false
}

// isDescriptor reports whether an expression is a property descriptor that defineProperty accepts.
func isDescriptor(expr es.Expr) bool {
	literal, ok := expr.Data.(*es.EObject)
	data, accessor := false, false
	for i := 0; ok && i < len(literal.Properties); i++ {
		p := literal.Properties[i]
		name, _ := propertyName(p.Key)
		_, isFunction := p.ValueOrNil.Data.(*es.EFunction)
		_, isArrow := p.ValueOrNil.Data.(*es.EArrow)
		isAccessor := name == "get" || name == "set"
		data, accessor = data || name == "value" || name == "writable", accessor || isAccessor
		ok = name != "" && name != "__proto__" && p.Kind <= es.PropertyMethod && (!isAccessor || isFunction || isArrow)
	}
	return ok && !(data && accessor)
}
