// Package object defines what JsCompile writes and JsLink reads. docs/object-format.md specifies it.
//
// An object is a fixed header and a row of tables. Every record is made of little-endian integers
// with no padding and no pointers, so loading checks bounds and then uses the bytes in place.
package object

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
)

// Object is one compiled file. Its tables are views of one buffer, and must be neither changed nor replaced.
type Object struct {
	Header
	Imports  []Import
	Symbols  []Symbol
	Exports  []Export // sorted by name
	Parts    []Part
	Refs     []Ref
	Holes    []Hole
	Facts    []Fact   // sorted by owner
	Fields   []Field  // sorted by symbol and name
	Numbers  []uint32 // lists that parts point into
	Globals  []Text   // names that the code uses but the link does not choose, which a chunk must not take
	Messages []Message
	Spans    []Span // where each import is in the source, then each symbol
	Layouts  []Layout
	Places   []Place // one for each hole
	Strings  []byte
	Code     []byte
	Mappings []byte // each part's source map segments, as base64 VLQ
	Names    []byte // each part's source map names, as JSON strings with a comma before each
	Source   []byte // the source text, as a JSON string
	Origins  []byte // for a generated source with a map of its own, that map's sources, as JSON

	bytes []byte
}

// None marks an index that points at nothing.
const None = ^uint32(0)

// Text is a string in the Strings table.
type Text struct{ Start, End uint32 }

// Range is a run of records or bytes in another table.
type Range struct{ Start, End uint32 }

// Span is a run of bytes in the source text.
type Span struct{ Start, Length uint32 }

// Len returns how many items the range has.
func (r Range) Len() int { return int(r.End - r.Start) }

// In returns the range's items.
func In[T any](table []T, r Range) []T { return table[r.Start:r.End] }

// Kind says what sort of module an object holds.
type Kind uint16

// The kinds of module.
const (
	ESM      Kind = iota
	CommonJS      // runs in a function, with exports and module
	Data          // an ES module whose default export is also what require() returns
	Asset         // a Data module whose Code ends with a file to copy to the output
	CSS           // a style sheet, with the JavaScript exports of a CSS module
	HTML          // a page, with holes for the URLs in it
)

// Flags describe a module.
type Flags uint16

// The module flags.
const (
	NodeESM       Flags = 1 << iota // Node runs it as an ES module, so its default imports follow Node's rule
	TypeScript                      // a name that it only re-exports may be a type
	TopLevelAwait                   // it awaits outside any function
	Strict                          // CommonJS that says "use strict"
	Sloppy                          // CommonJS that shows signs of relying on sloppy mode
	Script                          // it has no module syntax of either kind
	Minified
	Mapped         // it has source map segments
	StaticExports  // CommonJS that only ever sets named properties of exports, at its top level
	KeepsNames     // functions and classes must keep their .name
	Addressed      // an asset whose default export is its URL, which the link supplies
	InspectsModule // CommonJS that reads more of module than its exports
	NoLoader       // an asset that JavaScript cannot import
	DefinesGetters // CommonJS of which an export may be a getter
	ReadsMain      // it does more with require.main than compare it with module
)

// Header holds an object's single values.
type Header struct {
	Kind       Kind
	Flags      Flags
	Await      uint32 // source offset of the first top-level await
	Hashbang   Text
	Directives Text  // other than "use strict", printed
	Licences   Text  // licence comments, each ended by a NUL
	DataURL    Text  // what url() becomes, for an asset that is inlined
	Payload    Range // in Code: an asset's bytes
}

// ImportKind says how a module asks for another.
type ImportKind uint16

// The kinds of import.
const (
	Static         ImportKind = iota // import or export … from
	Require                          // require("x")
	Dynamic                          // import("x")
	RequireResolve                   // require.resolve("x")
	URL                              // new URL("x", import.meta.url), url() in CSS, or a link in HTML
	Worker                           // new Worker(new URL("x", import.meta.url))
	StyleImport                      // @import
	Entry                            // a module script in HTML
)

// ImportFlags describe an import.
type ImportFlags uint16

// The import flags.
const (
	Star         ImportFlags = 1 << iota // export * from, or its CommonJS equivalents
	Optional                             // the code handles its failure
	Helpers                              // the compiler's helpers, which the runtime provides
	Glob                                 // the specifier is a pattern, with * for each computed piece
	Prefetch                             // webpackPrefetch
	Preload                              // webpackPreload
	HighPriority                         // webpackFetchPriority: "high"
	LowPriority                          // webpackFetchPriority: "low"
	ModuleWorker                         // the worker has type: "module"
	ModuleScript                         // an Entry that is a script, not a style sheet
	InFunction                           // a require() that runs only if some function is called
	SomeMembers                          // only the exports listed in Members are read from the result
)

// Import is one request for another module.
type Import struct {
	Specifier  Text
	Attributes Text // import attributes as an object literal, or the conditions of an @import
	ChunkName  Text
	Members    Text // names, each ended by a NUL
	Kind       ImportKind
	Flags      ImportFlags
}

// SymbolKind is how a top-level name was declared.
type SymbolKind uint16

// The kinds of symbol.
const (
	Var SymbolKind = iota
	Let
	Const
	Class
	Function
	Imported      // one export of another module
	Namespace     // all exports of another module
	ExportsObject // CommonJS's exports
	Property      // of CommonJS's exports
	ModuleObject  // CommonJS's module
)

// Lexical reports whether reading such a symbol before its declaration throws.
func (k SymbolKind) Lexical() bool { return k == Let || k == Const || k == Class }

// IsImport reports whether another module gives the symbol its value.
func (k SymbolKind) IsImport() bool { return k == Imported || k == Namespace }

// SymbolFlags describe a symbol.
type SymbolFlags uint16

// The symbol flags.
const (
	Assigned    SymbolFlags = 1 << iota // something other than its declaration writes to it
	Used                                // the module's own code mentions it
	Pinned                              // direct eval or with may look it up by name
	NamesValue                          // a function or class takes its .name from it
	IgnoresThis                         // calling it with any receiver does the same
	Default                             // made for an export default that has no name
	Literal                             // it always holds the primitive that Value spells
	Alias                               // it always holds the same value as the symbol numbered Import
	MayBeType                           // a default export that only passes on the import numbered Import, or that import
)

// Symbol is a top-level name.
type Symbol struct {
	Name      Text
	Value     Text   // for Imported, the export's name
	Import    uint32 // for Imported and Namespace
	Kind      SymbolKind
	Flags     SymbolFlags
	Abilities uint32 // a bit for each Ability that it has, provided that ability's facts hold
}

// Field says that a property of a symbol's value, such as an enum member or a JSON key, starts out
// with the value of another symbol.
type Field struct {
	Name          Text
	Symbol, Value uint32
}

// Export gives a symbol a public name. In CommonJS it lists a name that Node detects, and its symbol,
// if it has one, stands for the property: the parts that only set that declare it.
type Export struct {
	Name   Text
	Symbol uint32
}

// PartKind says how a part's code becomes a statement.
type PartKind uint16

// The kinds of part. Variable declarations are stored without their keyword, so that the link can
// join them, or turn them into assignments.
const (
	Statement PartKind = iota
	VarDecl
	LetDecl
	ConstDecl
	ClassDecl
	FunctionDecl
	Markup // CSS or HTML, not JavaScript
)

// PartFlags describe what running a part does.
type PartFlags uint16

// The part flags.
const (
	Effect        PartFlags = 1 << iota // it has a side effect, whatever the link finds out
	ReadsState                          // its result depends on when it runs
	Runs                                // it may call a function, so any of its holes may be read at once
	Pattern                             // a declaration that destructures
	Uninitialised                       // a declaration with no value
	Arrowable                           // a function with Spelling holes, and a first hole for its keyword
	Terminated                          // a statement that needs no semicolon after it
)

// Part is one top-level statement, or one declarator of one.
type Part struct {
	Holes    Range
	Declares Range  // in Numbers: symbols
	Nested   Range  // in Numbers: sorted NameHash of each inner name that is not minified
	Slots    uint32 // how many of the minified names its inner scopes take
	Kind     PartKind
	Flags    PartFlags
}

// RefKind says what goes into a hole.
type RefKind uint8

// The kinds of reference.
const (
	SymbolRef  RefKind = iota // Index is a symbol
	GlobalRef                 // a free name or import.meta, which Members starts with
	ImportRef                 // the whole require(), import() or URL expression; Index is an import
	NameOpen                  // before a function or class that takes its name from symbol Index
	NameClose                 // after it
	Spelling                  // Members is a function's text here, a NUL, and an arrow's
	NameStatic                // first in the body of the class that symbol Index names
)

// Role says what the code does with a reference, which decides what may stand in for it.
type Role uint8

// The roles. With members, a role is that of the whole chain.
const (
	Read    Role = iota
	Write        // assigned to, or deleted
	Call         // called, or used as a tag
	New          // constructed, or the start of what is
	Base         // a member that is not part of the chain is read from it
	Declare      // its declaration
	Typeof
	Described // only a fact mentions it
)

// Ref is what one or more holes stand for.
type Ref struct {
	Members Text // names joined by dots: the object in z.object
	Index   uint32
	Kind    RefKind
	Role    Role
	Eager   uint8 // 1 if it is evaluated when its part runs, not later in a function
	Steps   uint8 // how many members follow the symbol or global
}

// Reads reports whether the reference has that many steps, and does not assign to what they lead to.
func (r *Ref) Reads(steps int) bool {
	return steps < int(r.Steps) || steps == int(r.Steps) && r.Role != Write
}

// Hole is a gap in a part's code. A reference with members fills one hole for its root and one for
// each step. A variable declaration starts with a hole for its keyword, whose Ref is None.
type Hole struct {
	Ref uint32
}

// Place says where a hole is.
type Place struct {
	Offset uint32 // in its part's code
	Patch  uint32 // in its part's mappings: the next segment on the line, or None
	Width  uint32 // how many columns the mappings count for it
}

// Layout says where a part's text is, and what its mappings end with.
type Layout struct {
	Code, Mappings, Names Range
	NameCount             uint32
	FirstName             uint32 // offset in its mappings of the first name index, or None
	Tail                  uint32 // columns after the last segment on the last line
	Source, Line, Column  uint32 // original position of the last segment
	Name                  uint32 // last name index
	Start                 uint32 // source offset of the statement
}

// IsMapped reports whether the part has source map segments.
func (l *Layout) IsMapped() bool { return l.Mappings.Start < l.Mappings.End }

// Message is a compile error or warning. It is reported when a bundle reaches the module.
type Message struct {
	Name, Text, Hint Text
	Span             Span
	Severity         uint32
}

// Text returns a string of the object, without copying it.
func (o *Object) Text(t Text) string { return view(o.Strings[t.Start:t.End]) }

// List returns the items of a text in which each ends with a NUL.
func (o *Object) List(t Text) []string {
	items := strings.Split(o.Text(t), "\x00")
	return items[:len(items)-1]
}

// Step returns one of the members that follow a reference's root, counted from 0.
func (o *Object) Step(ref *Ref, step int) string {
	path := o.Path(ref, step+1)
	return path[strings.LastIndexByte(path, '.')+1:]
}

// Path returns a reference's members up to a number of steps. For a global, its name comes first.
func (o *Object) Path(ref *Ref, steps int) string {
	path := o.Text(ref.Members)
	for range int(ref.Steps) - steps {
		path = path[:max(strings.LastIndexByte(path, '.'), 0)]
	}
	return path
}

// Export finds an export by name.
func (o *Object) Export(name string) (Export, bool) {
	i, found := slices.BinarySearchFunc(o.Exports, name, func(e Export, name string) int {
		return strings.Compare(o.Text(e.Name), name)
	})
	if !found {
		return Export{}, false
	}
	return o.Exports[i], true
}

// Field finds the symbol that holds a property of another.
func (o *Object) Field(symbol uint32, name string) (uint32, bool) {
	i, found := slices.BinarySearchFunc(o.Fields, name, func(f Field, name string) int {
		return cmp.Or(cmp.Compare(f.Symbol, symbol), strings.Compare(o.Text(f.Name), name))
	})
	if !found {
		return 0, false
	}
	return o.Fields[i].Value, true
}

// SourceText returns the text that the object was compiled from.
func (o *Object) SourceText() string {
	var text string
	_ = json.Unmarshal(o.Source, &text) // An asset has no text.
	return text
}

// Locate turns a span of the source into a location in the file at path.
func (o *Object) Locate(path string, span Span) diag.Location {
	if len(o.Source) == 0 {
		return diag.Location{File: path}
	}
	return diag.At(path, o.SourceText(), int(span.Start), int(span.Length))
}

// SymbolSpan returns where a symbol is declared, or where the name that it imports is.
func (o *Object) SymbolSpan(symbol uint32) Span { return o.Spans[len(o.Imports)+int(symbol)] }

// Diagnostics returns what the compiler had to say about the file at path.
func (o *Object) Diagnostics(path string) diag.List {
	var list diag.List
	for _, m := range o.Messages {
		list = append(list, diag.Diagnostic{
			Location: o.Locate(path, m.Span), Severity: diag.Severity(m.Severity),
			Name: o.Text(m.Name), Text: o.Text(m.Text), Hint: o.Text(m.Hint),
		})
	}
	return list
}

// Failed reports whether the file could not be compiled.
func (o *Object) Failed() bool {
	return slices.ContainsFunc(o.Messages, func(m Message) bool { return m.Severity == uint32(diag.Error) })
}

// Origin is one source of a generated file.
type Origin struct {
	Path    string          `json:"path"`
	Content json.RawMessage `json:"content"` // a JSON string, or null
}
