package compile

import (
	"regexp"
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// record returns the object's import for one of the parser's import records.
func (u *unit) record(index uint32, kind object.ImportKind) uint32 {
	if u.imports[index] != object.None {
		return u.imports[index]
	}
	record := &u.tree.ImportRecords[index]
	var flags object.ImportFlags
	if record.Path.Text == helpersSpecifier {
		flags |= object.Helpers
	}
	if record.Flags.Has(es.HandlesImportErrors) {
		flags |= object.Optional
	}
	if record.Phase != es.EvaluationPhase {
		u.fail(record.Range, "import defer and import source cannot be bundled", "Use an ordinary import, or import().")
	}
	u.imports[index] = u.addImport(kind, record.Path.Text, record.Range, flags)
	if record.AssertOrWith != nil {
		var entries []string
		for _, entry := range record.AssertOrWith.Entries {
			entries = append(entries, jsString(es.UTF16ToString(entry.Key))+":"+jsString(es.UTF16ToString(entry.Value)))
		}
		u.out.Imports[u.imports[index]].Attributes = u.out.AddText("{" + strings.Join(entries, ",") + "}")
	}
	return u.imports[index]
}

func (u *unit) staticImport(index uint32) uint32 { return u.record(index, object.Static) }

func (u *unit) importStatement(at es.Loc, s *es.SImport) {
	record := u.staticImport(s.ImportRecordIndex)
	if s.DefaultName != nil {
		u.bindImport(s.DefaultName.Ref, record)
	}
	if s.StarNameLoc != nil {
		u.bindImport(s.NamespaceRef, record)
	}
	if s.Items != nil {
		for _, item := range *s.Items {
			u.bindImport(item.Name.Ref, record)
		}
	}
	if u.profile.Minify && u.out.Flags&object.TypeScript == 0 {
		u.restoreUnusedImports(at, s.ImportRecordIndex, record)
	}
}

// restoreUnusedImports finds the names that the minifier dropped from an import statement, since
// importing a name that does not exist is an error whether or not it is used.
func (u *unit) restoreUnusedImports(at es.Loc, index, record uint32) {
	end := u.tree.ImportRecords[index].Range.End()
	if !u.hasUnusedImports() || at.Start >= u.tree.ImportRecords[index].Range.Loc.Start {
		return
	}
	statement, _ := es.Parse(newLog(), es.Source{Index: sourceFile, Contents: u.source.Contents[at.Start:end]},
		es.OptionsFromConfig(&es.ConfigOptions{Mode: es.ModeConvertFormat, Defines: u.defines}))
	for i, declared := range statement.Symbols {
		named, isImport := statement.NamedImports[es.Ref{SourceIndex: sourceFile, InnerIndex: uint32(i)}]
		ref := u.tree.ModuleScope.Members[declared.OriginalName].Ref
		if _, kept := u.tree.NamedImports[ref]; isImport && !kept && !named.AliasIsStar {
			named.AliasLoc.Start += at.Start
			u.tree.NamedImports[ref] = named
			u.bindImport(ref, record)
		}
	}
}

func (u *unit) hasUnusedImports() bool {
	if u.unusedImports == nil {
		u.unusedImports = new(slices.ContainsFunc(u.tree.Symbols, func(s es.Symbol) bool {
			return s.Kind == es.SymbolImport && s.UseCountEstimate == 0
		}))
	}
	return *u.unusedImports
}

// bindImport makes a symbol stand for an export of the module that record asks for.
func (u *unit) bindImport(ref es.Ref, record uint32) {
	named := u.tree.NamedImports[ref]
	index := u.symbol(ref)
	symbol := &u.out.Symbols[index]
	symbol.Kind, symbol.Import = object.Namespace, record
	u.symbolSpans[index].Start = uint32(named.AliasLoc.Start)
	if named.AliasIsStar {
		return
	}
	symbol.Kind, symbol.Value = object.Imported, symbol.Name
	if named.Alias != u.out.Text(symbol.Name) {
		symbol.Value = u.out.AddText(named.Alias)
		if named.Alias != "default" {
			u.symbolSpans[index].Length = uint32(len(named.Alias))
		}
	}
}

var magicComment = regexp.MustCompile(`webpack(ChunkName|Prefetch|Preload|FetchPriority|Ignore)\s*:\s*("[^"]*"|'[^']*'|[\w-]+)|@vite-ignore`)

// importComments is what the comments inside an import() or require() ask for.
type importComments struct {
	ignore bool
	name   string
	flags  object.ImportFlags
}

// readImportComments reads the comments in a call, from its start to its closing parenthesis.
func (u *unit) readImportComments(start, end es.Loc) (c importComments) {
	if start.Start >= end.Start {
		return c
	}
	call := u.source.Contents[start.Start:end.Start]
	if !strings.Contains(call, "/*") && !strings.Contains(call, "//") {
		return c
	}
	for _, match := range magicComment.FindAllStringSubmatch(call, -1) {
		switch key, value := match[1], strings.Trim(match[2], `"'`); {
		case key == "ChunkName":
			c.name = value
		case value == "false":
		case key == "" || key == "Ignore":
			c.ignore = true
		case key == "Prefetch":
			c.flags |= object.Prefetch
		case key == "Preload":
			c.flags |= object.Preload
		case value == "high":
			c.flags |= object.HighPriority
		case value == "low":
			c.flags |= object.LowPriority
		}
	}
	return c
}

func (u *unit) applyComments(index uint32, c importComments) {
	u.out.Imports[index].Flags |= c.flags
	u.out.Imports[index].ChunkName = u.out.AddText(c.name)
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
	if e, ok := expr.Data.(*es.ERequireString); ok && !u.readImportComments(expr.Loc, e.CloseParenLoc).ignore {
		u.narrow(u.record(e.ImportRecordIndex, object.Require), names)
	}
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

// createdRequest returns the import for a call of such a function, if that names a file by a relative path:
// in the output, the path would start from somewhere else. Packages and native addons are left to run time,
// since programs create a require() to keep those out of a bundle.
func (w *walker) createdRequest(e *es.ECall, at es.Loc) (index uint32, ok bool) {
	if len(e.Args) != 1 || !w.isCreateRequire(e.Target.Data) &&
		!slices.ContainsFunc(w.requires, func(ref es.Ref) bool { return w.isSymbol(e.Target, ref) }) {
		return 0, false
	}
	specifier, _ := propertyName(e.Args[0])
	if !isRelative(specifier) || strings.HasSuffix(specifier, ".node") || w.readImportComments(at, e.CloseParenLoc).ignore {
		return 0, false
	}
	return w.addImport(object.Require, specifier, w.source.RangeOfString(e.Args[0].Loc), object.Optional), true
}
