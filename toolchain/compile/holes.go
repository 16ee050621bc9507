package compile

import (
	"regexp"
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// maxSteps is how many members of a chain such as z.iso.date the link gets to see.
const maxSteps = 4

// signs is what the walk saw that bears on the module as a whole.
type signs struct {
	sloppy, with, require     bool
	anyEval                   bool   // a direct eval of text that is not known
	evalText                  string // what the others evaluate
	exports                   []string
	readExports               map[string]bool
	holdsExports              bool // it uses exports or module other than for a named member
	inspectsModule            bool
	definesGetters, readsMain bool
	readOnly                  map[property]bool
}

// punchHoles replaces every reference that the link decides with a placeholder.
func (u *unit) punchHoles() {
	w := walker{unit: u, eager: true, strict: u.out.Flags&object.Strict != 0, requires: u.createdRequires()}
	for i := range u.parts {
		w.part, w.index = &u.parts[i], i
		declared := object.In(u.out.Numbers, w.part.Declares)
		var value es.E
		if len(declared) == 1 {
			value = u.initialiser(declared[0])
		}
		ignoresThis := w.ignoresThis(value, 0)
		w.stmt(w.part.stmt)

		_, isFunction := value.(*es.EFunction)
		if ignoresThis || (isFunction || w.part.Kind == object.FunctionDecl) && !w.usedThis && !u.isAssigned(declared[0]) {
			u.out.Symbols[declared[0]].Flags |= object.IgnoresThis
		}
	}
	w.describeComponents()
	w.signs.sloppy = w.signs.sloppy || slices.ContainsFunc(u.locals, func(l local) bool { return l.sloppyThis && l.calledBare })
	u.flagIf(w.signs.readsMain, object.ReadsMain)
	u.settleKind(w.signs)
	u.pinSymbols(w.signs)
}

// pinSymbols keeps the names that direct eval or a with statement may look up.
func (u *unit) pinSymbols(signs signs) {
	if !signs.with && !signs.anyEval && signs.evalText == "" {
		return
	}
	for i := range u.out.Symbols {
		symbol, ref := &u.out.Symbols[i], u.tops[i].ref
		if ref != es.InvalidRef && u.tree.Symbols[ref.InnerIndex].Flags.Has(es.MustNotBeRenamed) &&
			(signs.with || signs.anyEval || strings.Contains(signs.evalText, u.out.Text(symbol.Name))) {
			symbol.Flags |= object.Pinned | object.Used
		}
	}
	// The other words of the text may be globals, which no other module's variable must hide.
	for _, word := range wordPattern.FindAllString(signs.evalText, -1) {
		if _, known := u.tree.ModuleScope.Members[word]; !known {
			u.out.Globals = append(u.out.Globals, u.out.AddText(word))
		}
	}
}

var wordPattern = regexp.MustCompile(`[\pL_$][\pL\d_$]*`)

// hole returns the reference that the printer turns into a placeholder.
func (w *walker) hole(key refKey, originalName string) es.Ref {
	index := w.addRef(key)
	w.stand[index].OriginalName = originalName
	return es.Ref{SourceIndex: holeFile, InnerIndex: index}
}

func (w *walker) declarationHole(ref es.Ref) (es.Ref, bool) {
	if ref.SourceIndex == holeFile {
		return ref, false
	}
	symbol := w.symbol(ref)
	if symbol == object.None {
		return ref, false
	}
	return w.hole(refKey{index: symbol, role: object.Declare}, w.tree.Symbols[w.follow(ref)].OriginalName), true
}

// declaredName visits the name of a function or class.
func (w *walker) declaredName(name *es.LocRef) {
	if name != nil && name.Ref.SourceIndex != holeFile {
		w.markNamesValue(name.Ref)
		name.Ref, _ = w.declarationHole(name.Ref)
	}
}

func (w *walker) keepsNames() bool { return !w.profile.Minify || w.profile.KeepNames }

// markNamesValue notes that a .name comes from a symbol, and returns the symbol if it is top-level.
func (w *walker) markNamesValue(ref es.Ref) uint32 {
	if !w.keepsNames() || ref.SourceIndex == holeFile {
		return object.None
	}
	// Rather than hide a variable from a field's initialiser, a function gives up its name.
	w.locals[w.follow(ref)].namesValue = !w.holdsFields || w.profile.Minify
	symbol := w.symbol(ref)
	if symbol != object.None {
		w.out.Symbols[symbol].Flags |= object.NamesValue
	}
	return symbol
}

// nameValue puts holes around an anonymous function or class that takes its name from a top-level
// symbol, so that the link can keep that name if it renames the symbol.
func (w *walker) nameValue(ref es.Ref, value *es.Expr) {
	switch e := bare(value.Data).(type) {
	case *es.EArrow:
		// Between the holes, the printer would not see that a bare "in" needs parentheses.
		e.PreferExpr = e.PreferExpr && !(w.forInit && w.keepsNames())
	case *es.EFunction:
		if e.Fn.Name != nil {
			return
		}
	case *es.EClass:
		if e.Class.Name != nil {
			return
		}
	default:
		return
	}
	if symbol := w.markNamesValue(ref); symbol != object.None {
		mark := func(kind object.RefKind) es.Expr {
			return es.Expr{Loc: value.Loc, Data: &es.EIdentifier{Ref: w.hole(refKey{kind: kind, index: symbol}, "")}}
		}
		value.Data = &es.ECall{Target: mark(object.NameOpen), Args: []es.Expr{*value, mark(object.NameClose)}}
	}
}

// nameClass leaves a hole ahead of a top-level class's static initialisers, which can read its name
// before any statement after the class could set it. A static member called name needs no help.
func (w *walker) nameClass(class *es.Class) {
	symbol := w.markNamesValue(class.Name.Ref)
	initialises := func(p es.Property) bool {
		name, _ := propertyName(p.Key)
		return p.ClassStaticBlock != nil || p.Flags.Has(es.PropertyIsStatic) &&
			(name == "name" || p.InitializerOrNil.Data != nil && !es.IsPrimitiveLiteral(p.InitializerOrNil.Data))
	}
	if symbol != object.None && slices.ContainsFunc(class.Properties, initialises) {
		role := object.Write
		if slices.ContainsFunc(class.Properties, func(p es.Property) bool {
			name, _ := propertyName(p.Key)
			return name == "name" && p.Flags.Has(es.PropertyIsStatic) && p.Kind != es.PropertyField
		}) || w.Compiler.target.js.Has(es.EngineClassStaticBlocks) {
			role = object.Read
		}
		key := es.Expr{Loc: class.BodyLoc, Data: &es.EPrivateIdentifier{Ref: w.hole(refKey{kind: object.NameStatic, index: symbol, role: role}, "")}}
		class.Properties = slices.Insert(class.Properties, 0, es.Property{Key: key, Loc: class.BodyLoc})
	}
}

// step is one member of a chain.
type step struct {
	name string
	at   es.Loc
}

// chain splits a.b.c into its root and its steps, if it has few enough and all are plain names.
func chain(expr es.Expr, steps *[maxSteps]step) (root es.Expr, path []step, ok bool) {
	for first := maxSteps; ; first-- {
		var next step
		switch e := expr.Data.(type) {
		case *es.EDot:
			next, expr, ok = step{e.Name, e.NameLoc}, e.Target, e.OptionalChain == es.OptionalChainNone
		case *es.EIndex:
			next.name, ok = propertyName(e.Index)
			next.at, expr, ok = e.Index.Loc, e.Target, ok && e.OptionalChain == es.OptionalChainNone && es.IsIdentifier(next.name)
		default:
			return expr, steps[first:], true
		}
		if !ok || first == 0 {
			return expr, nil, false
		}
		steps[first-1] = next
	}
}

// joinSteps spells a path as a reference's members. Columns are counted in bytes, so it must be ASCII.
func joinSteps(root string, path []step) (string, bool) {
	for _, s := range path {
		if root == "" {
			root = s.name
		} else {
			root += "." + s.name
		}
	}
	return root, !strings.ContainsFunc(root, func(r rune) bool { return r > '~' })
}

// reference replaces a name, or a chain of members on an import or a global, with a hole.
// It reports whether it dealt with the whole expression.
func (w *walker) reference(expr *es.Expr, role object.Role) bool {
	var steps [maxSteps]step
	root, path, ok := chain(*expr, &steps)
	if !ok {
		return false
	}
	if ref, isName := identifier(root); isName && len(path) == 0 {
		l := &w.locals[w.follow(ref)]
		l.calledBare = l.calledBare || role == object.Call
		w.signs.holdsExports = w.signs.holdsExports || w.out.Kind == object.CommonJS &&
			(w.isSymbol(root, w.tree.ExportsRef) || w.isSymbol(root, w.tree.ModuleRef))
	} else if isName && w.tree.Symbols[ref.InnerIndex].Kind == es.SymbolArguments {
		return false
	}
	key := refKey{role: role, eager: w.eager, steps: uint8(len(path))}
	stand := es.Symbol{Link: es.InvalidRef, Kind: es.SymbolOther}
	if _, isMeta := root.Data.(*es.EImportMeta); isMeta {
		key.kind, key.members = object.GlobalRef, "import.meta"
	} else if ref, isName := identifier(root); !isName {
		return false
	} else if inner := w.follow(ref); w.locals[inner].symbol != object.None {
		key.index = w.symbol(ref)
		w.out.Symbols[key.index].Flags |= object.Used
		w.checkDeadZone(key.index)
		if len(path) > 0 && !w.out.Symbols[key.index].Kind.IsImport() {
			return false
		}
		stand.OriginalName, stand.Flags = w.tree.Symbols[inner].OriginalName, w.tree.Symbols[inner].Flags
	} else if symbol := &w.tree.Symbols[inner]; symbol.Kind != es.SymbolUnbound {
		if role == object.Write && len(path) == 0 {
			w.checkInnerWrite(inner)
		}
		w.locals[inner].escapes = w.locals[inner].escapes || role != object.Call || len(path) > 0
		return len(path) == 0
	} else {
		w.addGlobal(inner)
		w.checkGlobal(symbol.OriginalName, role == object.Write && len(path) == 0)
		if symbol.OriginalName == "require" {
			w.signs.require, w.signs.readsMain = true, w.signs.readsMain || len(path) > 0 && path[0].name == "main"
		}
		if root.Data.(*es.EIdentifier).CanBeRemovedIfUnused || symbol.OriginalName == "eval" {
			return true // The link never replaces a standard global.
		}
		key.kind, key.members, stand.Kind = object.GlobalRef, symbol.OriginalName, es.SymbolUnbound
	}
	if key.members, ok = joinSteps(key.members, path); !ok {
		return false
	}
	index := w.addRef(key)
	w.stand[index] = stand
	// New nodes, because the parser shares some between several places.
	expr.Data = &es.EIdentifier{Ref: es.Ref{SourceIndex: holeFile, InnerIndex: index}}
	for _, s := range path {
		expr.Data = &es.EDot{Target: es.Expr{Loc: root.Loc, Data: expr.Data}, Name: s.name, NameLoc: s.at}
	}
	return true
}

// checkDeadZone keeps a part that reads a let, const or class ahead of its declaration, and so throws.
func (w *walker) checkDeadZone(symbol uint32) {
	if declared := w.tops[symbol].part; w.eager && w.out.Symbols[symbol].Kind.Lexical() &&
		declared > w.index {
		w.part.Flags |= object.Effect
	}
}

func (u *unit) addGlobal(inner uint32) {
	if !u.locals[inner].global {
		u.locals[inner].global = true
		u.out.Globals = append(u.out.Globals, u.out.AddText(u.tree.Symbols[inner].OriginalName))
	}
}

// importHole returns a call of a placeholder, which has the precedence of anything that replaces it.
func (w *walker) importHole(at es.Loc, index uint32, args ...es.Expr) es.E {
	hole := w.hole(refKey{kind: object.ImportRef, index: index, eager: w.eager}, "")
	return &es.ECall{Target: es.Expr{Loc: at, Data: &es.EIdentifier{Ref: hole}}, Args: args}
}

// request replaces a require() or import() of a fixed specifier with a hole.
func (w *walker) request(expr *es.Expr, record uint32, kind object.ImportKind, end es.Loc) {
	w.runs()
	comments := w.readImportComments(expr.Loc, end)
	if !comments.ignore {
		index := w.record(record, kind)
		if kind != object.Dynamic && !w.eager {
			w.out.Imports[index].Flags |= object.InFunction
		}
		w.applyComments(index, comments)
		expr.Data = w.importHole(expr.Loc, index)
	}
}

func (w *walker) computedImport(expr *es.Expr, e *es.EImportCall) {
	w.runs()
	w.expr(&e.OptionsOrNil, object.Read)
	if specifier, fixed := propertyName(e.Expr); fixed {
		// Only its options are computed. The runtime reads them as import() would, and then loads.
		if comments := w.readImportComments(expr.Loc, e.CloseParenLoc); !comments.ignore {
			index := w.addImport(object.Dynamic, specifier, w.source.RangeOfString(e.Expr.Loc), 0)
			w.applyComments(index, comments)
			load := thunk(expr.Loc, w.importHole(expr.Loc, index))
			expr.Data = &es.ECall{Target: w.helper(expr.Loc, "withOptions"), Args: []es.Expr{e.OptionsOrNil, load}}
		}
		return
	}
	index, isGlob := w.glob(object.Dynamic, e.Expr, expr.Loc, e.CloseParenLoc)
	if w.expr(&e.Expr, object.Read); isGlob {
		args := []es.Expr{e.Expr}
		if e.OptionsOrNil.Data != nil {
			args = append(args, e.OptionsOrNil)
		}
		expr.Data = w.importHole(expr.Loc, index, args...)
	}
}

// thunk returns an arrow that gives a value.
func thunk(at es.Loc, value es.E) es.Expr {
	result := es.Stmt{Data: &es.SReturn{ValueOrNil: es.Expr{Loc: at, Data: value}}}
	return es.Expr{Loc: at, Data: &es.EArrow{PreferExpr: true, Body: es.FnBody{Loc: at, Block: es.SBlock{Stmts: []es.Stmt{result}}}}}
}

// helper returns a hole for one of the runtime's exports.
func (w *walker) helper(at es.Loc, name string) es.Expr {
	symbol := w.addSymbol(name, object.Imported, at)
	declared := &w.out.Symbols[symbol]
	declared.Value, declared.Flags = declared.Name, object.Used
	declared.Import = w.addImport(object.Static, helpersSpecifier, es.Range{Loc: at}, object.Helpers)
	return es.Expr{Loc: at, Data: &es.EIdentifier{Ref: w.hole(refKey{index: symbol, role: object.Call}, name)}}
}

// glob records the pattern of a computed specifier, if it has one.
func (w *walker) glob(kind object.ImportKind, specifier es.Expr, start, end es.Loc) (uint32, bool) {
	pattern, comments := globPattern(specifier), w.readImportComments(start, end)
	if pattern == "" || comments.ignore {
		return 0, false
	}
	index := w.addImport(kind, pattern, es.Range{Loc: specifier.Loc, Len: max(end.Start-specifier.Loc.Start, 1)}, object.Glob)
	w.applyComments(index, comments)
	return index, true
}

func (w *walker) call(e *es.ECall, at es.Loc) {
	if e.Kind == es.DirectEval {
		w.sawThis = true
		w.sloppyIf(true)
		if text, known := propertyName(slices.Concat(e.Args, []es.Expr{{}})[0]); known {
			w.signs.evalText += text + "\n"
		} else {
			w.signs.anyEval = true
		}
	}
	switch callee := e.Target.Data.(type) {
	case *es.EIdentifier, *es.EImportIdentifier:
		if len(e.Args) == 1 && w.globalName(e.Target) == "require" {
			if index, isGlob := w.glob(object.Require, e.Args[0], at, e.CloseParenLoc); isGlob {
				w.signs.require = true
				e.Target = w.importHole(at, index).(*es.ECall).Target
			}
		} else if len(e.Args) == 1 && w.passedRequire != (es.Ref{}) {
			w.requireThroughVariable(e, at)
		}
	case *es.EDot:
		if callee.Name == "then" && len(e.Args) > 0 {
			if handler, ok := e.Args[0].Data.(*es.EArrow); ok && len(handler.Args) == 1 && !handler.HasRestArg {
				if keys, ok := patternKeys(handler.Args[0].Binding); ok {
					w.narrowImport(callee.Target, keys)
				}
			}
		}
	}
	if w.out.Kind == object.CommonJS && w.detectExportCall(e) {
		defer func(held bool) { w.signs.holdsExports = held }(w.signs.holdsExports)
	}
	w.checkMetadata(e, at)
	w.checkCall(e)
	callee := withoutReceiver(e)
	isDirect := callee == e.Target
	immediate, _ := callee.Data.(*es.EFunction)
	w.expr(&e.Target, calleeRole(e.Target, e.Kind == es.TargetWasOriginallyPropertyAccess))
	if immediate != nil && w.usedThis {
		w.sloppyIf(!hasUseStrict(immediate.Fn.Body))
	} else if immediate != nil && isDirect && immediate.Fn.Name == nil && w.mayBeArrow(&immediate.Fn) {
		e.Target.Data = arrowOf(&immediate.Fn)
	}
	for i := range e.Args {
		// As in a UMD wrapper, which is given its factory.
		if w.expr(&e.Args[i], object.Read); immediate != nil && isDirect && i < len(immediate.Fn.Args) {
			if parameter, ok := immediate.Fn.Args[i].Binding.Data.(*es.BIdentifier); ok {
				w.checkValue(parameter.Ref, e.Args[i])
			}
		}
	}
}

// checkMetadata refuses a decorator whose metadata only a type checker could write.
func (w *walker) checkMetadata(e *es.ECall, at es.Loc) {
	if !w.Settings.EmitDecoratorMetadata || w.out.Failed() {
		return
	}
	if ref, ok := identifier(e.Target); ok && w.tree.Symbols[ref.InnerIndex].OriginalName == "__decorateClass" {
		w.fail(es.Range{Loc: at}, "emitDecoratorMetadata needs a type checker, and jsld compiles each file alone",
			"Turn it off in tsconfig.json, or compile this file with tsc and bundle the JavaScript.")
	}
}

func (w *walker) construct(expr *es.Expr, e *es.ENew) {
	if path, at, ok := w.fileURL(*expr); ok {
		expr.Data = w.importHole(expr.Loc, w.addImport(object.URL, path, at, 0))
		return
	}
	if len(e.Args) > 0 && w.namesWorker(e.Target) {
		if path, at, ok := w.fileURL(e.Args[0]); ok {
			var flags object.ImportFlags
			if isModuleWorker(e.Args) {
				flags = object.ModuleWorker
			}
			e.Args[0].Data = w.importHole(e.Args[0].Loc, w.addImport(object.Worker, path, at, flags))
		}
	}
	w.expr(&e.Target, object.New)
	w.exprs(e.Args)
}
