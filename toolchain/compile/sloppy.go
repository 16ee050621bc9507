package compile

import (
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// The signs that code relies on sloppy mode. ES output keeps a module that shows one in a classic
// script, which costs a file, so a sign must be rare in code that does not need it.

// frame is what the walk has seen so far in one function, counting the arrows inside it.
type frame struct {
	parameters       []es.Arg
	assignedThrough  int // one more than the position of the last parameter that has been assigned to
	sawThis          bool
	indexesArguments bool
}

// property is a member of the object in a variable, or with no name any member.
type property struct {
	variable uint32
	name     string
}

func (w *walker) sloppyIf(condition bool) { w.signs.sloppy = w.signs.sloppy || condition && !w.strict }

func hasUseStrict(body es.FnBody) bool {
	return slices.ContainsFunc(body.Block.Stmts, func(stmt es.Stmt) bool {
		directive, ok := stmt.Data.(*es.SDirective)
		return ok && es.UTF16EqualsString(directive.Value, "use strict")
	})
}

func (u *unit) isMutated(ref es.Ref) bool {
	return u.tree.Symbols[ref.InnerIndex].Flags.Has(es.CouldPotentiallyBeMutated)
}

func (u *unit) isArguments(expr es.Expr) bool {
	ref, ok := identifier(expr)
	return ok && u.tree.Symbols[ref.InnerIndex].Kind == es.SymbolArguments
}

// checkParameters looks at the function whose body has just been walked.
func (w *walker) checkParameters(fn *es.Fn) {
	if w.strict || hasUseStrict(fn.Body) {
		return
	}
	// Assigning to a parameter, or declaring it again, changes arguments too.
	w.sloppyIf(w.repeatsParameter(fn) || w.indexesArguments && slices.ContainsFunc(fn.Args, func(arg es.Arg) bool {
		id, ok := arg.Binding.Data.(*es.BIdentifier)
		return ok && (w.isMutated(id.Ref) || w.follow(id.Ref) != id.Ref.InnerIndex)
	}))
}

// repeatsParameter reports whether two parameters have one name.
func (w *walker) repeatsParameter(fn *es.Fn) bool {
	for i, arg := range fn.Args {
		id, ok := arg.Binding.Data.(*es.BIdentifier)
		if ok && w.tree.Symbols[id.Ref.InnerIndex].Link != es.InvalidRef && slices.ContainsFunc(fn.Args[i+1:], func(later es.Arg) bool {
			other, ok := later.Binding.Data.(*es.BIdentifier)
			return ok && w.follow(other.Ref) == w.follow(id.Ref)
		}) {
			return true
		}
	}
	return false
}

// checkInnerWrite looks at an assignment to an inner variable.
func (w *walker) checkInnerWrite(inner uint32) {
	w.sloppyIf(w.tree.Symbols[inner].OriginalName == "arguments")
	for i := w.assignedThrough; i < len(w.parameters) && !w.strict; i++ {
		if id, ok := w.parameters[i].Binding.Data.(*es.BIdentifier); ok && w.follow(id.Ref) == inner {
			w.assignedThrough = i + 1
		}
	}
}

// checkGlobal looks at a use of a free name.
func (w *walker) checkGlobal(name string, isAssigned bool) {
	w.sloppyIf(isAssigned && !strings.HasPrefix(name, "__webpack_"))
	// A module could not even spell these, and await is a name in a strict script too.
	switch name {
	case "await", "implements", "interface", "let", "package", "private", "protected", "public", "static", "yield":
		w.signs.sloppy = true
		w.sawThis = w.sawThis || name == "await" // In an arrow it may be the keyword of the code around.
	}
}

// checkValue looks at what a variable is given, once that has been walked.
func (w *walker) checkValue(variable es.Ref, value es.Expr) {
	if w.strict || variable.SourceIndex == holeFile {
		return
	}
	switch e := value.Data.(type) {
	case *es.EFunction:
		w.checkReceiver(variable, &e.Fn)
	case *es.ECall:
		if w.objectMethod(e) == "freeze" {
			w.markReadOnly(variable, "", true)
		}
	case *es.EObject:
		for _, kind := range []es.PropertyKind{es.PropertyGetter, es.PropertySetter} {
			for i := range e.Properties {
				if p := &e.Properties[i]; p.Kind == kind {
					name, known := propertyName(p.Key)
					w.markReadOnly(variable, name, known && kind == es.PropertyGetter)
				}
			}
		}
	}
}

// needsReceiver reports whether the function just walked would see the global object in a call with no receiver.
func (w *walker) needsReceiver(fn *es.Fn) bool {
	return w.usedThis && !w.strict && !hasUseStrict(fn.Body)
}

// checkReceiver notes that a variable holds such a function.
func (w *walker) checkReceiver(variable es.Ref, fn *es.Fn) {
	if variable.SourceIndex != holeFile && w.needsReceiver(fn) {
		w.locals[w.follow(variable)].sloppyThis = true
	}
}

func (w *walker) markReadOnly(variable es.Ref, name string, isReadOnly bool) {
	if w.signs.readOnly == nil {
		w.signs.readOnly = map[property]bool{}
	}
	w.signs.readOnly[property{w.follow(variable), name}] = isReadOnly
}

// objectMethod returns f for a call of Object.f.
func (u *unit) objectMethod(e *es.ECall) string {
	if dot, ok := e.Target.Data.(*es.EDot); ok && u.globalName(dot.Target) == "Object" {
		return dot.Name
	}
	return ""
}

// checkCall looks at a call, before it is walked.
func (w *walker) checkCall(e *es.ECall) {
	if ref, isName := identifier(withoutReceiver(e)); isName {
		w.locals[w.follow(ref)].calledBare = true
	}
	if w.strict || len(e.Args) == 0 {
		return
	}
	if slices.ContainsFunc(e.Args, w.isArguments) {
		w.checkPassedArguments(e)
	}
	switch variable, isName := identifier(e.Args[0]); {
	case !isName:
	case w.objectMethod(e) == "freeze":
		w.markReadOnly(variable, "", true)
	case w.objectMethod(e) == "defineProperty" && len(e.Args) == 3:
		if name, known := propertyName(e.Args[1]); known && isDescriptor(e.Args[2]) {
			w.markReadOnly(variable, name, literalValue(e.Args[2], "set").Data == nil && !isTrue(literalValue(e.Args[2], "writable")))
		}
	}
}

// checkArgument looks at an argument that has just been walked, if that is a function.
func (w *walker) checkArgument(e *es.ECall, index int) {
	passed, isFunction := e.Args[index].Data.(*es.EFunction)
	if !isFunction || !w.needsReceiver(&passed.Fn) {
		return
	}
	var parameters []es.Arg
	switch callee := e.Target.Data.(type) {
	case *es.EDot:
		// Libraries have methods called map or filter that do pass a receiver.
		w.sloppyIf(len(e.Args) == 1 && slices.Contains([]string{"forEach", "some", "every", "sort"}, callee.Name))
	case *es.EFunction:
		parameters = callee.Fn.Args
	case *es.EArrow:
		parameters = callee.Args
	}
	// As in a UMD wrapper, which is given its factory.
	if index < len(parameters) {
		if parameter, ok := parameters[index].Binding.Data.(*es.BIdentifier); ok {
			w.checkReceiver(parameter.Ref, &passed.Fn)
		}
	}
}

// withoutReceiver sees through f.call(null) and f.apply(null), which call f as f() does.
func withoutReceiver(e *es.ECall) es.Expr {
	if dot, ok := e.Target.Data.(*es.EDot); ok && (dot.Name == "call" || dot.Name == "apply") &&
		(len(e.Args) == 0 || e.Args[0].Data == es.E(es.ENullShared) || e.Args[0].Data == es.E(es.EUndefinedShared)) {
		return dot.Target
	}
	return e.Target
}

// checkPassedArguments looks at a call that is given arguments itself, and so may see or change the parameters.
func (w *walker) checkPassedArguments(e *es.ECall) {
	method, firstSeen := "", 0
	if borrowed, name, _ := memberOf(e.Target); name == "call" {
		method = w.lastName(borrowed)
	}
	switch method {
	case "shift", "unshift", "splice", "reverse", "sort":
		w.sloppyIf(len(w.parameters) > 0)
	case "slice":
		if start, ok := e.Args[min(1, len(e.Args)-1)].Data.(*es.ENumber); ok {
			firstSeen = max(int(start.Value), 0)
		}
	}
	w.sloppyIf(w.assignedThrough > firstSeen)
}

// checkMember looks at a member of a variable. Where strict code throws, sloppy code ignores the write.
func (w *walker) checkMember(variable es.Ref, name string, role object.Role) {
	inner, isWrite := w.follow(variable), role == object.Write
	switch w.tree.Symbols[inner].Kind {
	case es.SymbolArguments:
		w.sloppyIf(name == "callee" || name == "" && isWrite)
		w.indexesArguments = w.indexesArguments || name != "length"
	case es.SymbolHoistedFunction:
		w.sloppyIf(name == "caller" || name == "arguments" || isWrite && (name == "name" || name == "length"))
	}
	w.sloppyIf(isWrite && (w.signs.readOnly[property{inner, ""}] || w.signs.readOnly[property{inner, name}]))
}

// checkComparison looks for a test of whether a function was called with no receiver.
func (w *walker) checkComparison(e *es.EBinary) {
	if isThis(e.Left) || isThis(e.Right) {
		w.sloppyIf(slices.Contains([]string{"globalThis", "global", "window", "self"}, w.globalName(e.Left)+w.globalName(e.Right)))
	}
}
