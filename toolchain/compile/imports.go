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
