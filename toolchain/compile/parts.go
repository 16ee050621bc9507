package compile

import (
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// part is a top-level statement on its way into the object.
type part struct {
	object.Part
	stmt es.Stmt
}

// declarator returns the one declarator of a variable declaration, or nil for another statement.
func (p *part) declarator() *es.Decl {
	if local, ok := p.stmt.Data.(*es.SLocal); ok && p.Kind != object.Statement {
		return &local.Decls[0]
	}
	return nil
}

// splitParts turns module syntax into tables, and the remaining statements into parts.
func (u *unit) splitParts() {
	for range u.tree.ImportRecords {
		u.imports = append(u.imports, object.None)
	}
	for i := range u.tree.Parts {
		for _, stmt := range u.tree.Parts[i].Stmts {
			u.splitStatement(stmt)
		}
	}
}

func (u *unit) splitStatement(stmt es.Stmt) {
	switch s := stmt.Data.(type) {
	case *es.SImport:
		u.importStatement(stmt.Loc, s)
	case *es.SExportFrom:
		record := u.staticImport(s.ImportRecordIndex)
		for _, item := range s.Items {
			u.bindImport(item.Name.Ref, record)
		}
	case *es.SExportStar:
		if record := u.staticImport(s.ImportRecordIndex); s.Alias != nil {
			u.bindImport(s.NamespaceRef, record)
		} else {
			u.out.Imports[record].Flags |= object.Star
		}
	case *es.SExportClause, *es.SEmpty, *es.STypeScript:
	case *es.SComment:
		if s.IsLegalComment {
			u.licences = append(u.licences, s.Text)
		}
	case *es.SExportDefault:
		u.exportDefault(stmt.Loc, s)
	case *es.SFunction:
		s.IsExport = false
		u.addPart(stmt, object.FunctionDecl)
		u.declare(*s.Fn.Name, object.Function)
	case *es.SClass:
		s.IsExport = false
		u.addPart(stmt, object.ClassDecl)
		u.declare(*s.Class.Name, object.Class)
	case *es.SLocal:
		for i, decl := range s.Decls {
			if i > 0 { // It may have been a statement of its own, far from the first.
				stmt.Loc.Start = max(stmt.Loc.Start, decl.Binding.Loc.Start)
			}
			u.declareVariable(stmt.Loc, s.Kind, s.Decls[i:i+1])
		}
	default:
		if u.options.MinifySyntax {
			u.unjoin(&stmt)
		}
		u.hoistVars(&stmt)
		u.addPart(stmt, object.Statement)
	}
}

func (u *unit) addPart(stmt es.Stmt, kind object.PartKind) *part {
	end := uint32(len(u.out.Numbers))
	u.parts = append(u.parts, part{object.Part{Kind: kind, Declares: object.Range{Start: end, End: end}}, stmt})
	return &u.parts[len(u.parts)-1]
}

// declare notes that the newest part declares a name.
func (u *unit) declare(name es.LocRef, kind object.SymbolKind) {
	// The parser files a var that it generates under the block, static block or parameter list that needs it.
	if l := &u.locals[u.follow(name.Ref)]; l.symbol == object.None {
		l.symbol = unlisted
	}
	symbol := u.symbol(name.Ref)
	if other := u.out.Symbols[symbol].Kind; u.tree.ExportsKind == es.ExportsESM && u.tops[symbol].declarations > 0 &&
		(kind == object.Function) != (other == object.Function) && u.out.Flags&object.TypeScript == 0 {
		u.fail(es.Range{Loc: name.Loc, Len: int32(u.symbolSpans[symbol].Length)},
			"a module cannot declare one name as both a function and a variable", "Rename one of them.")
	}
	if u.out.Symbols[symbol].Kind < object.Function {
		u.out.Symbols[symbol].Kind = kind
	}
	u.symbolSpans[symbol].Start = uint32(max(name.Loc.Start, 0))
	u.tops[symbol].declarations++
	if u.tops[symbol].part < 0 {
		u.tops[symbol].part = len(u.parts) - 1
	}
	u.out.Numbers = append(u.out.Numbers, symbol)
	u.parts[len(u.parts)-1].Declares.End++
}

// declareVariable makes a part of one declarator.
func (u *unit) declareVariable(at es.Loc, keyword es.LocalKind, one []es.Decl) {
	partKind, kind := object.VarDecl, object.Var
	switch keyword {
	case es.LocalLet:
		partKind, kind = object.LetDecl, object.Let
	case es.LocalConst:
		partKind, kind = object.ConstDecl, object.Const
	}
	part := u.addPart(es.Stmt{Loc: at, Data: &es.SLocal{Decls: one}}, partKind)
	if _, alone := one[0].Binding.Data.(*es.BIdentifier); !alone {
		part.Flags |= object.Pattern
	}
	if one[0].ValueOrNil.Data == nil {
		part.Flags |= object.Uninitialised
	}
	es.ForEachIdentifierBinding(one[0].Binding, func(at es.Loc, b *es.BIdentifier) {
		u.declare(es.LocRef{Loc: at, Ref: b.Ref}, kind)
	})
}

func (u *unit) exportDefault(at es.Loc, s *es.SExportDefault) {
	name, anonymous := s.DefaultName, true
	takeName := func(own **es.LocRef) {
		if anonymous = *own == nil; !anonymous {
			name.Loc = (*own).Loc
		}
		*own = &name
	}
	switch value := s.Value.Data.(type) {
	case *es.SExpr:
		binding := es.Binding{Loc: name.Loc, Data: &es.BIdentifier{Ref: name.Ref}}
		u.declareVariable(at, es.LocalConst, []es.Decl{{Binding: binding, ValueOrNil: value.Value}})
	case *es.SFunction:
		takeName(&value.Fn.Name)
		u.splitStatement(s.Value)
	case *es.SClass:
		takeName(&value.Class.Name)
		u.splitStatement(s.Value)
	}
	if anonymous {
		u.out.Symbols[u.symbol(name.Ref)].Flags |= object.Default
	}
}

// hoistVars turns the var declarations inside a top-level statement into assignments, and declares
// their names in parts of their own. Then the link can move the statement into a function.
func (u *unit) hoistVars(stmt *es.Stmt) {
	each := func(list []es.Stmt) {
		for i := range list {
			u.hoistVars(&list[i])
		}
	}
	switch s := stmt.Data.(type) {
	case *es.SLocal:
		if s.Kind == es.LocalVar {
			stmt.Data = es.SEmptyShared
			if assignments := u.varsToAssignments(s.Decls, false); assignments.Data != nil {
				stmt.Data = &es.SExpr{Value: assignments}
			}
		}
	case *es.SBlock:
		each(s.Stmts)
	case *es.SIf:
		u.hoistVars(&s.Yes)
		u.hoistVars(&s.NoOrNil)
	case *es.SFor:
		if u.hoistVars(&s.InitOrNil); s.InitOrNil.Data == es.S(es.SEmptyShared) {
			s.InitOrNil.Data = nil
		}
		u.hoistVars(&s.Body)
	case *es.SForIn:
		u.hoistLoopVar(&s.Init)
		u.hoistVars(&s.Body)
	case *es.SForOf:
		u.hoistLoopVar(&s.Init)
		u.hoistVars(&s.Body)
	case *es.SWhile:
		u.hoistVars(&s.Body)
	case *es.SDoWhile:
		u.hoistVars(&s.Body)
	case *es.SWith:
		u.hoistVars(&s.Body)
	case *es.SLabel:
		u.hoistVars(&s.Stmt)
	case *es.SSwitch:
		for _, c := range s.Cases {
			each(c.Body)
		}
	case *es.STry:
		each(s.Block.Stmts)
		if s.Catch != nil {
			each(s.Catch.Block.Stmts)
		}
		if s.Finally != nil {
			each(s.Finally.Block.Stmts)
		}
	}
}

func (u *unit) hoistLoopVar(init *es.Stmt) {
	if s, ok := init.Data.(*es.SLocal); ok && s.Kind == es.LocalVar {
		init.Data = &es.SExpr{Value: u.varsToAssignments(s.Decls, true)}
	}
}

func (u *unit) varsToAssignments(decls []es.Decl, loopTarget bool) (joined es.Expr) {
	for _, decl := range decls {
		target := es.ConvertBindingToExpr(decl.Binding, func(at es.Loc, ref es.Ref) es.Expr {
			u.declareVariable(at, es.LocalVar, []es.Decl{{Binding: es.Binding{Loc: at, Data: &es.BIdentifier{Ref: ref}}}})
			u.out.Symbols[u.symbol(ref)].Flags |= object.Assigned
			return es.Expr{Loc: at, Data: &es.EIdentifier{Ref: ref}}
		})
		if loopTarget {
			return target
		}
		if decl.ValueOrNil.Data != nil {
			joined = es.JoinWithComma(joined, es.Assign(target, decl.ValueOrNil))
		}
	}
	return joined
}

// keepLicences stores the licence comments found so far, without repeats.
func (u *unit) keepLicences() {
	var list strings.Builder
	seen := map[string]bool{}
	for _, text := range u.licences {
		if !seen[text] {
			seen[text] = true
			list.WriteString(strings.NewReplacer("\r\n", "\n", "\x00", "").Replace(text) + "\x00")
		}
	}
	u.out.Licences = u.out.AddText(list.String())
}
