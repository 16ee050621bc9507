package compile

import (
	"regexp"
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// The expressions that name another file: require(), import(), new URL() and new Worker().

// importHole returns a call of a placeholder, which has the precedence of anything that replaces it.
func (w *walker) importHole(at es.Loc, index uint32, args ...es.Expr) es.E {
	hole := w.hole(refKey{kind: object.ImportRef, index: index, eager: w.eager})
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
	} else if kind != object.Dynamic {
		expr.Data = w.requireFromHost(expr.Loc, w.tree.ImportRecords[record].Path.Text, kind)
	}
}

// requireFromHost returns a call of the host's require() or require.resolve(), which some formats have to make.
func (w *walker) requireFromHost(at es.Loc, specifier string, kind object.ImportKind) es.E {
	hole := w.hole(refKey{kind: object.GlobalRef, members: object.HostRequire, role: object.Base, eager: w.eager})
	call := &es.ECall{Target: es.Expr{Loc: at, Data: &es.EIdentifier{Ref: hole}}, Args: []es.Expr{stringExpr(specifier)}}
	if kind == object.RequireResolve {
		call.Target.Data, call.Kind = &es.EDot{Target: call.Target, Name: "resolve", NameLoc: at}, es.TargetWasOriginallyPropertyAccess
	}
	return call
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

// helper returns a hole for one of the runtime's exports.
func (w *walker) helper(at es.Loc, name string) es.Expr {
	symbol := w.addSymbol(name, object.Imported, at)
	declared := &w.out.Symbols[symbol]
	declared.Value, declared.Flags = declared.Name, object.Used
	declared.Import = w.addImport(object.Static, helpersSpecifier, es.Range{Loc: at}, object.Helpers)
	return es.Expr{Loc: at, Data: &es.EIdentifier{Ref: w.hole(refKey{index: symbol, role: object.Call})}}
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

// requestInCall deals with a require() that the parser did not recognise, and with then() on an import().
func (w *walker) requestInCall(e *es.ECall, at es.Loc) {
	switch callee := e.Target.Data.(type) {
	case *es.EIdentifier, *es.EImportIdentifier:
		if len(e.Args) == 1 && w.globalName(e.Target) == "require" {
			if index, isGlob := w.glob(object.Require, e.Args[0], at, e.CloseParenLoc); isGlob {
				w.signs.require = true
				e.Target = w.importHole(at, index).(*es.ECall).Target
			}
		} else if len(e.Args) == 1 && w.isRedeclaredRequire(e.Target) {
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

// globPattern spells a computed specifier with * for each unknown piece. It returns nothing unless
// the specifier starts with a relative folder.
func globPattern(specifier es.Expr) string {
	var spell func(es.Expr) string
	spell = func(expr es.Expr) string {
		switch e := expr.Data.(type) {
		case *es.EString:
			return es.UTF16ToString(e.Value)
		case *es.ETemplate:
			if e.TagOrNil.Data == nil {
				text := es.UTF16ToString(e.HeadCooked)
				for _, part := range e.Parts {
					text += "*" + es.UTF16ToString(part.TailCooked)
				}
				return text
			}
		case *es.EBinary:
			if e.Op == es.BinOpAdd {
				return spell(e.Left) + spell(e.Right)
			}
		}
		return "*"
	}
	pattern := spell(specifier)
	for strings.Contains(pattern, "**") {
		pattern = strings.ReplaceAll(pattern, "**", "*")
	}
	if isRelative(pattern) {
		return pattern
	}
	return ""
}

func isRelative(specifier string) bool {
	return strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

// isOwnURL reports whether an expression is import.meta.url.
func isOwnURL(expr es.Expr) bool {
	base, name, _ := memberOf(expr)
	_, isMeta := base.Data.(*es.EImportMeta)
	return isMeta && name == "url"
}

// fileURL returns the path in new URL("path", import.meta.url), if the expression is that and names a file.
func (u *unit) fileURL(expr es.Expr) (path string, at es.Range, ok bool) {
	e, isNew := expr.Data.(*es.ENew)
	if !isNew || len(e.Args) != 2 || u.globalName(e.Target) != "URL" {
		return "", at, false
	}
	literal, isString := e.Args[0].Data.(*es.EString)
	if !isString || !isOwnURL(e.Args[1]) {
		return "", at, false
	}
	path = es.UTF16ToString(literal.Value)
	name := path[strings.LastIndexByte(path, '/')+1:]
	ok = strings.Trim(name, ".") != "" && isLocalURL(path) && path[0] != '/' && !u.readImportComments(expr.Loc, e.CloseParenLoc).ignore
	return path, u.source.RangeOfString(e.Args[0].Loc), ok
}

var foreignURL = regexp.MustCompile(`^(?:[a-zA-Z][a-zA-Z0-9+.-]*:|//|[#?]|$)`)

// isLocalURL reports whether a URL may name a file of the project.
func isLocalURL(url string) bool { return !foreignURL.MatchString(url) }

// namesWorker goes by a constructor's name alone, since Node's Worker is imported or required.
func (u *unit) namesWorker(constructor es.Expr) bool {
	name := u.importedName(constructor)
	return name == "Worker" || name == "SharedWorker"
}

// isModuleWorker reports whether a Worker's arguments ask for type: "module".
func isModuleWorker(args []es.Expr) bool {
	if len(args) < 2 {
		return false
	}
	kind, _ := propertyName(literalValue(args[1], "type"))
	return kind == "module"
}

// patternKeys lists the keys of an object pattern that can reach no others.
func patternKeys(binding es.Binding) (keys []string, ok bool) {
	pattern, ok := binding.Data.(*es.BObject)
	for i := 0; ok && i < len(pattern.Properties); i++ {
		var key string
		key, ok = propertyName(pattern.Properties[i].Key)
		keys = append(keys, key)
	}
	return keys, ok
}

// narrowImport notes that only some exports are read from what an import() gives.
func (u *unit) narrowImport(expr es.Expr, names []string) {
	if e, ok := expr.Data.(*es.EImportString); ok && !u.readImportComments(expr.Loc, e.CloseParenLoc).ignore {
		u.narrow(u.record(e.ImportRecordIndex, object.Dynamic), names)
	}
}

// narrowRequire notes the same of a require().
func (u *unit) narrowRequire(expr es.Expr, names []string) {
	if index, ok := u.bundledRequire(expr); ok {
		u.narrow(index, names)
	}
}

// bundledRequire returns the import of a require() that is not left to the host.
func (u *unit) bundledRequire(expr es.Expr) (index uint32, ok bool) {
	if e, ok := expr.Data.(*es.ERequireString); ok && !u.readImportComments(expr.Loc, e.CloseParenLoc).ignore {
		return u.record(e.ImportRecordIndex, object.Require), true
	}
	return 0, false
}

func (u *unit) narrow(index uint32, names []string) {
	u.out.Imports[index].Flags |= object.SomeMembers
	u.out.Imports[index].Members = u.out.AddText(strings.Join(append(names, ""), "\x00"))
}

// isCreateRequire reports whether an expression is createRequire(import.meta.url).
func (u *unit) isCreateRequire(expr es.E) bool {
	call, ok := expr.(*es.ECall)
	return ok && len(call.Args) == 1 && isOwnURL(call.Args[0]) && u.importedName(call.Target) == "createRequire"
}

// createdRequires lists the variables that always hold such a function.
func (u *unit) createdRequires() (list []es.Ref) {
	for i, top := range u.tops {
		if u.isCreateRequire(u.initialiser(uint32(i))) {
			list = append(list, top.ref)
		}
	}
	return list
}

// isIndirectRequire reports whether an expression is such a function, or module.require.
func (w *walker) isIndirectRequire(expr es.Expr) bool {
	if base, name, isMember := memberOf(expr); isMember {
		return name == "require" && w.out.Kind == object.CommonJS && w.isSymbol(base, w.tree.ModuleRef)
	}
	return w.isCreateRequire(expr.Data) || slices.ContainsFunc(w.requires, func(ref es.Ref) bool { return w.isSymbol(expr, ref) })
}

// indirectRequest returns the import for a call of one with a relative path or a JSON file's name, which
// the output file would look for in the wrong place. The code of packages, and native addons, are left to
// run time, since programs require indirectly to keep those out of a bundle.
func (w *walker) indirectRequest(e *es.ECall, at es.Loc) (index uint32, ok bool) {
	if len(e.Args) != 1 || !w.isIndirectRequire(e.Target) {
		return 0, false
	}
	specifier, _ := propertyName(e.Args[0])
	isBundled := isRelative(specifier) && !strings.HasSuffix(specifier, ".node") || strings.HasSuffix(specifier, ".json")
	if !isBundled || w.readImportComments(at, e.CloseParenLoc).ignore {
		return 0, false
	}
	return w.addImport(object.Require, specifier, w.source.RangeOfString(e.Args[0].Loc), object.Optional), true
}
