package compile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// To lower static members, the parser holds a class in a variable of its own, whose name the class
// would take. Writing the class as { Name: class {} }["Name"] gives it back the one that it had.

// nameLoweredDeclaration does so for const _A = class _A {}, in which both names are one symbol.
func (w *walker) nameLoweredDeclaration(holder es.Ref, value *es.Expr) {
	e, ok := bare(value.Data).(*es.EClass)
	// What runs while the class is defined can reach it only by its inner name.
	if ok && e.Class.Name != nil && e.Class.Name.Ref.SourceIndex != holeFile && w.follow(e.Class.Name.Ref) == w.follow(holder) &&
		!slices.ContainsFunc(e.Class.Properties, func(p es.Property) bool {
			return p.ClassStaticBlock != nil || p.Flags.Has(es.PropertyIsStatic) && p.InitializerOrNil.Data != nil
		}) {
		e.Class.Name = nil
		w.nameByKey(value, &e.Class, "default")
	}
}

// nameLoweredExpression does so for (..., _a = class {}, ..., _a), which is assigned to the implied name.
func (w *walker) nameLoweredExpression(value es.Expr, implied string) {
	if note, ok := value.Data.(*es.EAnnotation); ok {
		value = note.Value
	}
	e, ok := value.Data.(*es.EBinary)
	for ; ok && e.Op == es.BinOpComma; e, ok = e.Left.Data.(*es.EBinary) {
		w.nameLoweredExpression(e.Right, implied)
	}
	// In written code the target comes first.
	if ok && e.Op == es.BinOpAssign && e.Left.Loc.Start >= e.Right.Loc.Start {
		if class, ok := bare(e.Right.Data).(*es.EClass); ok && class.Class.Name == nil {
			w.nameByKey(&e.Right, &class.Class, implied)
		}
	}
}

// nameLoweredField does so for a field's function or class, which has become the argument of a helper.
func (w *walker) nameLoweredField(helper string, key es.Expr, value *es.Expr) {
	var name string
	switch helper {
	case "__publicField":
		name, _ = propertyName(key)
	case "__privateAdd":
		name = "#" + strings.TrimPrefix(w.lastName(key), "_")
	}
	if name == "" {
		return
	}
	if isAnonymous(*value) {
		holdUnderKey(value, name)
	} else {
		w.nameLoweredExpression(*value, name)
	}
}

// mendSuperCall puts the class in place of the this that the parser passes to super.f() in a static
// initialiser, although it has moved that out of the class. It reports whether it did.
func (w *walker) mendSuperCall(this *es.Expr) bool {
	if w.superReceiver.Data == nil || w.superReceiver.Loc != this.Loc || isThis(w.superReceiver) {
		return false
	}
	this.Data = w.superReceiver.Data
	w.expr(this, object.Read)
	return true
}

// takesFields reports whether a member is a constructor into which fields are lowered.
func (w *walker) takesFields(p *es.Property) bool {
	key, ok := p.Key.Data.(*es.EString)
	return ok && (w.Settings.AssignClassFields || w.Compiler.target.js.Has(es.EngineClassField)) && es.UTF16EqualsString(key.Value, "constructor")
}

var writtenClassName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^class(?:\s|/\*.*?\*/|//.*)+([\pL_$][\pL\d_$]*)`) })

// nameByKey gives an anonymous class the name that the source does, or else the implied one.
func (w *walker) nameByKey(value *es.Expr, class *es.Class, name string) {
	head := w.source.Contents[class.ClassKeyword.Loc.Start:class.BodyLoc.Start]
	if match := writtenClassName().FindStringSubmatch(head); match != nil && match[1] != "extends" && match[1] != "implements" {
		name = match[1]
	}
	holdUnderKey(value, name)
}

func holdUnderKey(value *es.Expr, name string) {
	key := es.Expr{Loc: value.Loc, Data: stringExpr(name).Data}
	holder := &es.EObject{Properties: []es.Property{{Key: key, ValueOrNil: *value}}, IsSingleLine: true}
	if name == "__proto__" {
		holder.Properties[0].Flags = es.PropertyIsComputed
	}
	value.Data = &es.EIndex{Target: es.Expr{Loc: value.Loc, Data: holder}, Index: key}
}
