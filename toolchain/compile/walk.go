package compile

import (
	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// walker visits every node of a part, and replaces what the link decides with placeholders.
type walker struct {
	*unit
	part        *part
	index       int  // of the part
	eager       bool // the node is evaluated when the part runs
	strict      bool
	forInit     bool // in the head of a for loop, where "in" needs parentheses
	holdsFields bool // in a constructor, to which the parser may have moved the fields' initialisers
	usedThis    bool // in the function that was left last
	frame
	superReceiver es.Expr  // that of the last super.name that was lowered, at the place of its super
	requires      []es.Ref // the variables that hold what createRequire gave
	signs         signs
	hooks         []hookCall
}

func (w *walker) stmts(list *[]es.Stmt) {
	for _, stmt := range *list {
		w.stmt(stmt)
	}
	if w.profile.Minify && len(*list) > 1 {
		*list = joinLets(*list)
	}
}

func (w *walker) stmt(stmt es.Stmt) {
	switch s := stmt.Data.(type) {
	case *es.SExpr:
		w.expr(&s.Value, object.Read)
	case *es.SReturn:
		w.expr(&s.ValueOrNil, object.Read)
	case *es.SThrow:
		w.expr(&s.Value, object.Read)
	case *es.SLocal:
		w.constToLet(s)
		w.dropReplacedFunctions(s)
		for i := range s.Decls {
			decl := &s.Decls[i]
			if awaited, ok := decl.ValueOrNil.Data.(*es.EAwait); ok {
				if keys, ok := patternKeys(decl.Binding); ok {
					w.narrowImport(awaited.Value, keys)
				}
			} else if _, ok := decl.ValueOrNil.Data.(*es.ERequireString); ok {
				if keys, ok := patternKeys(decl.Binding); ok {
					w.narrowRequire(decl.ValueOrNil, keys)
				}
			}
			w.initialise(&decl.Binding, &decl.ValueOrNil)
		}
	case *es.SIf:
		w.expr(&s.Test, object.Read)
		w.stmt(s.Yes)
		w.stmt(s.NoOrNil)
	case *es.SBlock:
		w.block(s)
	case *es.SFunction:
		inner := s.Fn.Name.Ref
		w.restoreUnhoisted(&s.Fn)
		w.declaredName(s.Fn.Name)
		w.function(&s.Fn)
		w.checkReceiver(inner, &s.Fn)
		if name := s.Fn.Name.Ref; name.SourceIndex != holeFile {
			l := &w.locals[w.follow(name)]
			l.arrowable, l.escapes = min(l.arrowable+1, 2), l.escapes || !w.mayBeArrow(&s.Fn)
		} else if w.mayBeArrow(&s.Fn) && !s.Fn.IsAsync {
			w.part.Flags |= object.Arrowable
		}
	case *es.SClass:
		w.class(&s.Class)
	case *es.SFor:
		outer := w.forInit
		w.forInit = true
		w.stmt(s.InitOrNil)
		w.forInit = outer
		w.expr(&s.TestOrNil, object.Read)
		w.expr(&s.UpdateOrNil, object.Read)
		w.stmt(s.Body)
	case *es.SForIn:
		w.loop(s.Init, &s.Value, s.Body)
	case *es.SForOf:
		w.loop(s.Init, &s.Value, s.Body)
	case *es.SWhile:
		w.expr(&s.Test, object.Read)
		w.stmt(s.Body)
	case *es.SDoWhile:
		w.stmt(s.Body)
		w.expr(&s.Test, object.Read)
	case *es.SWith:
		w.signs.with = true
		w.expr(&s.Value, object.Read)
		w.stmt(s.Body)
	case *es.SLabel:
		w.stmt(s.Stmt)
	case *es.SSwitch:
		w.expr(&s.Test, object.Read)
		for i := range s.Cases {
			w.expr(&s.Cases[i].ValueOrNil, object.Read)
			w.usedTooEarly = w.usedTooEarly || w.declaresFunctionLate(s.Cases[i].Body)
			w.restoreCaseFunctions(&s.Cases[i])
			w.stmts(&s.Cases[i].Body)
		}
	case *es.STry:
		w.stmts(&s.Block.Stmts)
		if s.Catch != nil {
			w.binding(&s.Catch.BindingOrNil)
			w.stmts(&s.Catch.Block.Stmts)
		}
		if s.Finally != nil {
			w.stmts(&s.Finally.Block.Stmts)
		}
	case *es.SDirective:
		w.strict = w.strict || es.UTF16EqualsString(s.Value, "use strict")
	}
}

func (w *walker) loop(init es.Stmt, value *es.Expr, body es.Stmt) {
	if target, ok := init.Data.(*es.SExpr); ok {
		w.target(&target.Value)
	} else {
		w.stmt(init)
	}
	w.expr(value, object.Read)
	w.stmt(body)
}

// initialise visits a binding and the value, if any, that it gets.
func (w *walker) initialise(binding *es.Binding, value *es.Expr) {
	id, alone := binding.Data.(*es.BIdentifier)
	if alone && id.Ref.SourceIndex != holeFile && w.keepsNames() {
		w.mendNames(id.Ref, value)
	}
	w.noteHook(binding, *value)
	w.binding(binding)
	w.expr(value, object.Read)
	if alone {
		w.checkValue(id.Ref, *value)
		w.nameValue(id.Ref, value)
	}
}

func (w *walker) binding(binding *es.Binding) {
	switch b := binding.Data.(type) {
	case *es.BIdentifier:
		if !w.strict && b.Ref.SourceIndex != holeFile && w.tree.Symbols[b.Ref.InnerIndex].OriginalName == "arguments" {
			w.signs.sloppy, w.sawThis = true, true // It may start as the function's own, which an arrow lacks.
		}
		if hole, ok := w.declarationHole(b.Ref); ok {
			binding.Data = &es.BIdentifier{Ref: hole}
		}
	case *es.BArray:
		for i := range b.Items {
			w.initialise(&b.Items[i].Binding, &b.Items[i].DefaultValueOrNil)
		}
	case *es.BObject:
		for i := range b.Properties {
			w.expr(&b.Properties[i].Key, object.Read)
			w.initialise(&b.Properties[i].Value, &b.Properties[i].DefaultValueOrNil)
		}
	}
}

func (w *walker) function(fn *es.Fn) {
	fn.HasNoSideEffectsComment = false // It is in the summary now.
	outer := w.frame
	w.frame = frame{parameters: fn.Args}
	w.body(fn.Args, &fn.Body)
	w.checkParameters(fn)
	w.usedThis, w.frame = w.sawThis, outer
}

func (w *walker) body(args []es.Arg, body *es.FnBody) {
	eager, strict := w.eager, w.strict
	w.eager = false
	for i := range args {
		w.initialise(&args[i].Binding, &args[i].DefaultOrNil)
	}
	if w.stmts(&body.Block.Stmts); w.profile.Minify {
		w.shortenFunctions(&body.Block)
	}
	w.eager, w.strict = eager, strict
}

func (w *walker) class(class *es.Class) {
	name, strict := class.Name, w.strict
	w.strict = true
	w.expr(&class.ExtendsOrNil, object.Base)
	w.properties(class.Properties, true)
	w.strict = strict
	if name != nil {
		w.nameClass(class)
		w.declaredName(name)
	}
}

func (w *walker) properties(list []es.Property, inClass bool) {
	for i := range list {
		p, eager, holdsFields := &list[i], w.eager, w.holdsFields
		if p.ClassStaticBlock != nil {
			w.stmts(&p.ClassStaticBlock.Block.Stmts)
			continue
		}
		w.signs.definesGetters = w.signs.definesGetters || p.Kind == es.PropertyGetter && eager && !inClass
		w.expr(&p.Key, object.Read)
		w.eager = eager && (!inClass || p.Flags.Has(es.PropertyIsStatic))
		w.holdsFields = holdsFields || inClass && w.takesFields(p)
		w.expr(&p.ValueOrNil, object.Read)
		w.expr(&p.InitializerOrNil, object.Read)
		w.eager, w.holdsFields = eager, holdsFields
	}
}

// target visits the left side of an assignment, which may be a pattern.
func (w *walker) target(expr *es.Expr) {
	switch e := expr.Data.(type) {
	case *es.EArray:
		for i := range e.Items {
			w.target(&e.Items[i])
		}
	case *es.EObject:
		for i := range e.Properties {
			p := &e.Properties[i]
			w.expr(&p.Key, object.Read)
			w.assign(&p.ValueOrNil, &p.InitializerOrNil, true)
		}
	case *es.ESpread:
		w.target(&e.Value)
	case *es.EBinary:
		w.assign(&e.Left, &e.Right, true)
	default:
		w.expr(expr, object.Write)
	}
}

// assign visits both sides of an assignment. Some operators give a function the target's name.
func (w *walker) assign(target, value *es.Expr, names bool) {
	id, alone := target.Data.(*es.EIdentifier)
	if w.out.Kind == object.CommonJS {
		w.detectExport(*target, *value)
	}
	if alone && names && id.Ref.SourceIndex != holeFile && w.keepsNames() {
		w.nameLoweredExpression(*value, w.tree.Symbols[id.Ref.InnerIndex].OriginalName)
	}
	w.target(target)
	w.expr(value, object.Read)
	if alone && names {
		w.checkValue(id.Ref, *value)
		w.nameValue(id.Ref, value)
	}
}

func (w *walker) exprs(list []es.Expr) {
	for i := range list {
		w.expr(&list[i], object.Read)
	}
}

func (w *walker) runs() {
	if w.eager {
		w.part.Flags |= object.Runs
	}
}

// calleeRole is Call only where the call would pass what the callee is read from as this.
func calleeRole(callee es.Expr, wasMember bool) object.Role {
	if es.IsPropertyAccess(callee) && !wasMember {
		return object.Read
	}
	return object.Call
}

func (w *walker) expr(expr *es.Expr, role object.Role) {
	switch e := expr.Data.(type) {
	case *es.EIdentifier, *es.EImportIdentifier, *es.EImportMeta:
		if !w.restoreThis(expr) {
			w.reference(expr, role)
		}
	case *es.EDot:
		if !w.reference(expr, role) {
			w.member(&e.Target, e.Name, role)
		}
	case *es.EIndex:
		if !w.reference(expr, role) {
			name, _ := propertyName(e.Index)
			w.member(&e.Target, name, role)
			w.expr(&e.Index, object.Read)
		}
	case *es.ECall:
		w.runs()
		if index, isRequest := w.indirectRequest(e, expr.Loc); isRequest {
			expr.Data = w.importHole(expr.Loc, index)
			return
		}
		w.noteHook(nil, *expr)
		w.call(e, expr.Loc)
	case *es.EBinary:
		switch {
		case e.Op.BinaryAssignTarget() != es.AssignTargetNone:
			if w.keepsNames() {
				w.nameLoweredExpression(*expr, "")
			}
			w.assign(&e.Left, &e.Right, e.Op == es.BinOpAssign || e.Op >= es.BinOpNullishCoalescingAssign)
		case e.Op >= es.BinOpLooseEq && e.Op <= es.BinOpStrictNe:
			w.comparison(e)
		case e.Op == es.BinOpPow:
			w.expr(&e.Left, object.Base)
			w.expr(&e.Right, object.Read)
		default:
			w.expr(&e.Left, object.Read)
			w.expr(&e.Right, object.Read)
		}
	case *es.EUnary:
		switch {
		case e.Op == es.UnOpTypeof:
			w.sloppyIf(isThis(e.Value)) // A sloppy function gets an object in place of a primitive or nothing.
			w.expr(&e.Value, object.Typeof)
		case e.Op == es.UnOpDelete || e.Op.UnaryAssignTarget() != es.AssignTargetNone:
			_, isName := e.Value.Data.(*es.EIdentifier)
			w.sloppyIf(isName && e.Op == es.UnOpDelete)
			w.expr(&e.Value, object.Write)
		default:
			w.expr(&e.Value, object.Read)
		}
	case *es.EThis:
		if !w.mendSuperCall(expr) {
			w.sawThis = true
		}
	case *es.ENewTarget:
		w.sawThis = true
	case *es.EObject:
		w.properties(e.Properties, false)
	case *es.EArray:
		w.exprs(e.Items)
	case *es.EArrow:
		e.HasNoSideEffectsComment = false
		w.body(e.Args, &e.Body)
		w.usedThis = false
	case *es.EFunction:
		e.IsParenthesized = e.IsParenthesized && (role == object.Call || !w.profile.Minify)
		w.sloppyIf(e.Fn.Name != nil && e.Fn.Name.Ref.SourceIndex != holeFile && w.isMutated(e.Fn.Name.Ref))
		w.declaredName(e.Fn.Name)
		w.function(&e.Fn)
	case *es.EClass:
		w.reserveUnusedName(&e.Class)
		w.class(&e.Class)
	case *es.EIf:
		if chain, ok := w.raiseOptionalChain(e); ok {
			expr.Data = chain
			w.expr(expr, object.Read)
			return
		}
		w.expr(&e.Test, object.Read)
		w.expr(&e.Yes, object.Read)
		w.expr(&e.No, object.Read)
	case *es.ENew:
		w.runs()
		w.construct(expr, e)
	case *es.ETemplate:
		if e.TagOrNil.Data != nil {
			w.runs()
			w.expr(&e.TagOrNil, calleeRole(e.TagOrNil, e.TagWasOriginallyPropertyAccess))
		}
		for i := range e.Parts {
			w.expr(&e.Parts[i].Value, object.Read)
		}
	case *es.ESpread:
		w.expr(&e.Value, object.Read)
	case *es.EAwait:
		w.expr(&e.Value, object.Read)
	case *es.EYield:
		w.expr(&e.ValueOrNil, object.Read)
	case *es.EAnnotation:
		w.expr(&e.Value, role)
	case *es.ERequireString:
		w.signs.require = true
		w.request(expr, e.ImportRecordIndex, object.Require, e.CloseParenLoc)
	case *es.ERequireResolveString:
		w.signs.require = true
		w.request(expr, e.ImportRecordIndex, object.RequireResolve, e.CloseParenLoc)
	case *es.EImportString:
		w.request(expr, e.ImportRecordIndex, object.Dynamic, e.CloseParenLoc)
	case *es.EImportCall:
		w.computedImport(expr, e)
	}
}

func (w *walker) call(e *es.ECall, at es.Loc) {
	if e.Kind == es.DirectEval {
		w.noteEval(e)
	}
	w.requestInCall(e, at)
	if w.out.Kind == object.CommonJS && w.detectExportCall(e) {
		defer func(held bool) { w.signs.holdsExports = held }(w.signs.holdsExports)
	}
	if len(e.Args) == 3 {
		switch helper := w.helperName(e.Target); {
		case helper == "__superGet":
			defer func(receiver es.E) { w.superReceiver = es.Expr{Loc: at, Data: receiver} }(e.Args[1].Data)
		case helper != "" && w.keepsNames():
			w.nameLoweredField(helper, e.Args[1], &e.Args[2])
		}
	}
	w.checkMetadata(e, at)
	w.checkCall(e)
	callee := withoutReceiver(e)
	immediate, _ := callee.Data.(*es.EFunction)
	w.expr(&e.Target, calleeRole(e.Target, e.Kind == es.TargetWasOriginallyPropertyAccess))
	if immediate != nil {
		w.sloppyIf(w.needsReceiver(&immediate.Fn))
		if callee == e.Target && immediate.Fn.Name == nil && w.mayBeArrow(&immediate.Fn) {
			e.Target.Data = arrowOf(&immediate.Fn)
		}
	}
	for i := range e.Args {
		w.expr(&e.Args[i], object.Read)
		w.checkArgument(e, i)
	}
}

// checkMetadata refuses a decorator whose metadata only a type checker could write.
func (w *walker) checkMetadata(e *es.ECall, at es.Loc) {
	if w.Settings.EmitDecoratorMetadata && !w.out.Failed() && w.helperName(e.Target) == "__decorateClass" {
		w.fail(es.Range{Loc: at}, "emitDecoratorMetadata needs a type checker, and jsld compiles each file alone",
			"Turn it off in tsconfig.json, or compile this file with tsc and bundle the JavaScript.")
	}
}

// comparison visits a test of equality. The answer to require.main === module needs no real main module.
func (w *walker) comparison(e *es.EBinary) {
	w.checkComparison(e)
	readMain, asksIfMain := w.signs.readsMain, w.asksIfMain(e.Left, e.Right) || w.asksIfMain(e.Right, e.Left)
	w.expr(&e.Left, object.Read)
	if w.expr(&e.Right, object.Read); asksIfMain {
		w.signs.readsMain = readMain
	}
}

// member visits the object of a member access that is not part of a hole.
func (w *walker) member(base *es.Expr, name string, role object.Role) {
	if awaited, ok := base.Data.(*es.EAwait); ok && name != "" && role == object.Read {
		w.narrowImport(awaited.Value, []string{name})
	}
	if role == object.Read && name != "" {
		w.narrowRequire(*base, []string{name})
	}
	if variable, ok := identifier(*base); ok && !w.strict {
		w.checkMember(variable, name, role)
	}
	w.memberThroughVariable(base, name, role)
	held := w.signs.holdsExports
	isMember := w.out.Kind == object.CommonJS && w.noteMember(*base, name, role)
	if role != object.New {
		role = object.Base
	}
	if w.expr(base, role); isMember {
		w.signs.holdsExports = held
	}
}
