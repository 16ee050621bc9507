package compile

import (
	"fmt"
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/sourcemap"
)

// Node runs CommonJS as the body of a function, whereas the parser reads it as a whole file.

// wrapInFunction makes the source a function's body, if that mends its errors: only there can await
// be a name, and new.target be used. It reports whether it did.
func (u *unit) wrapInFunction(options *es.ConfigOptions) bool {
	text := u.source.Contents
	if options.TS.Parse || options.ModuleTypeData.Type.IsESM() || !strings.Contains(text, "await") && !strings.Contains(text, "target") {
		return false
	}
	start := 0
	if strings.HasPrefix(text, "#!") {
		start = lineStart(text, 2)
	}
	wrap := func(parameters []string) string {
		arguments := ""
		for _, name := range parameters {
			arguments += fmt.Sprintf(`,typeof %s=="undefined"?void 0:%[1]s`, name) // A browser passes no paths.
		}
		return text[:start] + "(function(" + strings.Join(parameters, ",") + "){" + text[start:] + "\n}).call(this" + arguments + ")"
	}
	tree, ok := u.tryParse(wrap(nil), options)
	if !ok || tree.ExportsKind != es.ExportsCommonJS {
		return false
	}
	// A var that declares one of Node's parameters again must start with its value.
	body := tree.ModuleScope.Children[0].Children[0]
	wrapped := wrap(slices.DeleteFunc(append([]string{"exports", "module"}, object.HostParameters...), func(name string) bool {
		member, declared := body.Members[name]
		return !declared || tree.Symbols[member.Ref.InnerIndex].Kind != es.SymbolHoisted
	}))
	u.source.Contents, u.out.Source = wrapped, sourcemap.AppendQuoted(u.out.Source[:0], wrapped)
	return true
}

// declaresParameter reports whether CommonJS has a variable with the name of one of Node's parameters.
func declaresParameter(tree *es.AST) bool {
	return tree.ExportsKind != es.ExportsESM && slices.ContainsFunc(object.HostParameters, func(name string) bool {
		member, declared := tree.ModuleScope.Members[name]
		return declared && tree.Symbols[member.Ref.InnerIndex].Kind != es.SymbolUnbound
	})
}

// restoreParameters starts a variable with the value that Node passes for a parameter of its name.
// The parser itself does so for exports and module.
func (u *unit) restoreParameters() {
	if u.tree.ExportsKind == es.ExportsESM {
		return
	}
	for _, name := range object.HostParameters {
		member, declared := u.tree.ModuleScope.Members[name]
		if !declared {
			continue
		}
		switch symbol := &u.tree.Symbols[u.follow(member.Ref)]; {
		case symbol.Kind == es.SymbolUnbound && symbol.Flags.Has(es.CouldPotentiallyBeMutated) && name != "require":
			symbol.Kind = es.SymbolHoisted
			symbol.Flags &^= es.MustNotBeRenamed
		case symbol.Kind != es.SymbolHoisted || u.isSetBeforeUse(member.Ref):
			continue
		}
		passed := es.Ref{SourceIndex: sourceFile, InnerIndex: uint32(len(u.tree.Symbols))}
		u.tree.Symbols = append(u.tree.Symbols, es.Symbol{OriginalName: name, Kind: es.SymbolUnbound, Link: es.InvalidRef})
		if name == "require" {
			u.passedRequire = passed
		}
		// A browser passes no paths.
		kind := es.Expr{Data: &es.EUnary{Op: es.UnOpTypeof, Value: nameExpr(passed), WasOriginallyTypeofIdentifier: true}}
		isAbsent := es.Expr{Data: &es.EBinary{Op: es.BinOpLooseEq, Left: kind, Right: stringExpr("undefined")}}
		value := es.Expr{Data: &es.EIf{Test: isAbsent, Yes: es.Expr{Data: es.EUndefinedShared}, No: nameExpr(passed)}}
		decl := es.Decl{Binding: es.Binding{Data: &es.BIdentifier{Ref: member.Ref}}, ValueOrNil: value}
		u.tree.Parts = slices.Insert(u.tree.Parts, 0, es.Part{Stmts: []es.Stmt{{Data: &es.SLocal{Decls: []es.Decl{decl}}}}})
	}
}

// isSetBeforeUse reports whether a top-level declaration gives a variable a value before anything can read it.
func (u *unit) isSetBeforeUse(ref es.Ref) (isSet bool) {
	for i := range u.tree.Parts {
		part, uses := &u.tree.Parts[i], false
		for used := range part.SymbolUses {
			uses = uses || u.isSymbol(nameExpr(used), ref)
		}
		for called := range part.SymbolCallUses {
			uses = uses || u.isSymbol(nameExpr(called), ref)
		}
		for _, stmt := range part.Stmts {
			if _, isHoisted := stmt.Data.(*es.SFunction); uses && (isHoisted || !isSet) {
				return false
			}
			if local, ok := stmt.Data.(*es.SLocal); ok {
				isSet = isSet || slices.ContainsFunc(local.Decls, func(decl es.Decl) bool {
					id, alone := decl.Binding.Data.(*es.BIdentifier)
					return alone && u.follow(id.Ref) == u.follow(ref) && decl.ValueOrNil.Data != nil
				})
			}
		}
	}
	return !u.tree.ModuleScope.ContainsDirectEval
}

// requireThroughVariable bundles what a redeclared require is called with, for as long as the variable
// holds the function that Node passed. The parser sees only an ordinary call there.
func (w *walker) requireThroughVariable(e *es.ECall, at es.Loc) {
	specifier, fixed := propertyName(e.Args[0])
	if !fixed || w.readImportComments(at, e.CloseParenLoc).ignore {
		return
	}
	load := w.importHole(at, w.addImport(object.Require, specifier, w.source.RangeOfString(e.Args[0].Loc), object.Optional))
	w.replaceWhilePassed(&e.Target, thunk(at, load))
}

// memberThroughVariable does the same for require.main and require.cache, which the link replaces only on the global.
func (w *walker) memberThroughVariable(base *es.Expr, name string, role object.Role) {
	if role != object.Write && (name == "main" || name == "cache") && w.isRedeclaredRequire(*base) {
		member := es.Expr{Loc: base.Loc, Data: &es.EDot{Target: nameExpr(w.passedRequire), Name: name, NameLoc: base.Loc}}
		holder := &es.EObject{Properties: []es.Property{{Key: stringExpr(name), ValueOrNil: member}}, IsSingleLine: true}
		w.replaceWhilePassed(base, es.Expr{Loc: base.Loc, Data: holder})
	}
}

func (u *unit) isRedeclaredRequire(expr es.Expr) bool {
	return u.passedRequire != (es.Ref{}) && u.isSymbol(expr, u.tree.ModuleScope.Members["require"].Ref)
}

// replaceWhilePassed makes a use of that variable give another value, while it holds what Node passed.
func (u *unit) replaceWhilePassed(variable *es.Expr, value es.Expr) {
	isPassed := es.Expr{Loc: variable.Loc, Data: &es.EBinary{Op: es.BinOpStrictEq, Left: *variable, Right: nameExpr(u.passedRequire)}}
	variable.Data = &es.EIf{Test: isPassed, Yes: value, No: *variable}
}

// restoreThis undoes the parser's reading of a top-level this as exports, if that variable is ever
// assigned to. It reports whether it did.
func (w *walker) restoreThis(expr *es.Expr) bool {
	exports := w.tree.ExportsRef
	if w.out.Kind != object.CommonJS || !w.isSymbol(*expr, exports) || !strings.HasPrefix(w.source.Contents[expr.Loc.Start:], "this") ||
		!w.isMutated(exports) && w.tops[w.symbol(exports)].declarations == 0 {
		return false
	}
	if !w.signs.usesThis {
		w.out.Globals = append(w.out.Globals, w.out.AddText("this"))
	}
	expr.Data, w.signs.usesThis, w.signs.holdsExports = es.EThisShared, true, true
	return true
}
