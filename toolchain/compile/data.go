package compile

import (
	"encoding/base64"
	"path"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// A JSON object with more keys than this is a table, not a set of names, and is kept in one piece.
const maxJSONExports = 2000

// dataModule builds the syntax tree of a module that only exports values.
type dataModule struct{ *unit }

func (u *unit) startDataModule(kind object.Kind) dataModule {
	u.out.Kind = kind
	u.tree = es.AST{ModuleScope: &es.Scope{}, NamedExports: map[string]es.NamedExport{}, Parts: make([]es.Part, 1)}
	m := dataModule{u}
	u.tree.ExportsRef, u.tree.ModuleRef = m.newSymbol("exports"), m.newSymbol("module")
	return m
}

func (m dataModule) newSymbol(name string) es.Ref {
	ref := es.Ref{SourceIndex: sourceFile, InnerIndex: uint32(len(m.tree.Symbols))}
	m.tree.Symbols = append(m.tree.Symbols, es.Symbol{OriginalName: name, Kind: es.SymbolHoisted, Link: es.InvalidRef})
	m.tree.ModuleScope.Generated = append(m.tree.ModuleScope.Generated, ref)
	return ref
}

// export declares a variable with a value, exports it, and returns an expression that reads it.
func (m dataModule) export(name string, value es.Expr) es.Expr {
	variable := es.EnsureValidIdentifier(name)
	if name == "default" {
		variable = m.source.IdentifierName + "_default"
	}
	ref := m.newSymbol(variable)
	m.tree.NamedExports[name] = es.NamedExport{Ref: ref}
	decl := es.Decl{Binding: es.Binding{Loc: value.Loc, Data: &es.BIdentifier{Ref: ref}}, ValueOrNil: value}
	m.tree.Parts[0].Stmts = append(m.tree.Parts[0].Stmts, es.Stmt{Loc: value.Loc, Data: &es.SLocal{Decls: []es.Decl{decl}}})
	return es.Expr{Loc: value.Loc, Data: &es.EIdentifier{Ref: ref}}
}

// finish exports a value as the default. If it is an object, each key is exported too, and the
// link drops those that nothing reads.
func (m dataModule) finish(value es.Expr) {
	if literal, ok := value.Data.(*es.EObject); ok && len(literal.Properties) <= maxJSONExports {
		for i, property := range literal.Properties {
			if key, _ := propertyName(property.Key); key != "default" {
				literal.Properties[i].ValueOrNil = m.export(key, property.ValueOrNil)
			}
		}
	}
	m.export("default", value)
	m.finishScript()
	m.addFields()
}

// addFields records that the default export is an object of the other exports.
func (u *unit) addFields() {
	whole, _ := u.out.Export("default")
	for _, export := range u.out.Exports {
		if export != whole {
			u.out.Fields = append(u.out.Fields, object.Field{Name: export.Name, Symbol: whole.Symbol, Value: export.Symbol})
		}
	}
}

func (u *unit) compileJSON() {
	log := newLog()
	value, ok := es.ParseJSON(log, u.source, es.JSONOptions{UnsupportedJSFeatures: u.target.js})
	if u.keepMessages(log) && ok {
		u.startDataModule(object.Data).finish(value)
	}
}

// compileAsset compiles a file that is not code. Whatever the loader, the object keeps the bytes,
// because url() and new URL() can name any file.
func (u *unit) compileAsset(loader string) {
	u.source.IdentifierName = es.GenerateNonUniqueNameFromPath(u.Path)
	u.unmapped = true
	m := u.startDataModule(object.Asset)
	switch loader {
	case "text":
		m.finish(stringExpr(strings.ToValidUTF8(strings.TrimPrefix(string(u.Contents), "\uFEFF"), "\uFFFD")))
	case "dataurl":
		url := es.EncodeStringAsShortestDataURL(mimeType(u.Path), string(u.Contents))
		u.out.DataURL = u.out.AddText(url)
		m.finish(stringExpr(url))
	case "binary":
		u.compileGenerated(`import { decodeBase64 } from "` + helpersSpecifier + `"; export default /* @__PURE__ */ decodeBase64("` +
			base64.StdEncoding.EncodeToString(u.Contents) + `")`)
	case "file":
		u.out.Flags |= object.Addressed
	default:
		u.out.Flags |= object.NoLoader
	}
	u.out.Payload.Start = uint32(len(u.out.Code))
	u.out.Code = append(u.out.Code, u.Contents...)
	u.out.Payload.End = uint32(len(u.out.Code))
}

// helpersSpecifier names the runtime in generated source.
const helpersSpecifier = "<runtime>"

// compileGenerated compiles JavaScript that stands for the file.
func (u *unit) compileGenerated(code string) {
	source := u.source
	u.source.Index, u.source.Contents, u.unmapped = sourceFile, code, true
	if u.parse("js") {
		u.finishScript()
	}
	u.source, u.unmapped = source, false
}

func mimeType(file string) string {
	kind, _, _ := strings.Cut(es.MimeTypeByExtension(path.Ext(file)), ";")
	if kind == "" {
		return "application/octet-stream"
	}
	return kind
}
