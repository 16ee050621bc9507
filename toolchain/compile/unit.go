package compile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
)

// The parser's references carry one of these file numbers. It keeps 0 for its own helpers.
const (
	sourceFile = 1 // a symbol of the parser
	holeFile   = 2 // an entry of the object's Refs
	endFile    = 3 // the end of a part
)

// unit is one file's compilation. Units are recycled, so that their buffers grow only once.
type unit struct {
	*Compiler
	Input
	source es.Source
	tree   es.AST
	out    object.Object
	mapping

	importSpans, symbolSpans []object.Span

	parts    []part
	locals   []local  // by the parser's symbol number
	tops     []top    // by the object's symbol number
	imports  []uint32 // by the parser's import record: the object's import
	refs     map[refKey]uint32
	stand    []es.Symbol // by reference: what the printer sees in its place
	licences []string
	scratch  []uint32
	gaps     []gap // of the part being printed
	options  es.ConfigOptions
	analysis analysis
	namer    namer

	exportSymbols map[string]uint32 // in CommonJS
	passedRequire es.Ref            // the wrapper's, if a variable of that name hides it
	unmapped      bool              // the code being printed is not from the source
	usedTooEarly  bool              // a block's variable is mentioned ahead of the block
	unusedImports *bool             // once asked
	corrections
}

// corrections is what one compilation of a file has found that the parser must do otherwise in the next.
type corrections struct {
	keepsSyntax bool            // it must not minify this file
	unhoisted   map[es.Loc]bool // the names of the functions that it must leave in their blocks
}

// local is what the unit knows of one of the parser's symbols.
type local struct {
	symbol     uint32 // in the object, or None if it is not top-level
	name       string // of an inner symbol, once chosen
	slot       uint32 // one more than its slot, for a minified inner symbol
	number     uint32 // one more than the number of its minified name
	global     bool   // listed in the object's Globals
	generated  bool   // the parser made it up
	namesValue bool   // a function or class takes its .name from it
	mentioned  bool   // the walk has met a use of this inner symbol
	declared   bool   // or a declaration
	givesWay   bool   // an inner symbol of the same name must be told from it
	sloppyThis bool   // it is a sloppy function that uses this
	calledBare bool   // with no receiver, which such a function sees as the global object
	escapes    bool   // it is used other than by calling it
	arrowable  uint8  // 1 if one function declares it, which could be an arrow
}

// top is what the unit knows of one of the object's symbols.
type top struct {
	ref          es.Ref
	part         int // the part that declares it, or -1
	declarations int
	plainRefs    [object.Described + 1][2]uint32 // by role and eagerness: one more than each reference without members
}

func (u *unit) reset() {
	u.out.Reset()
	clear(u.parts)
	clear(u.locals)
	clear(u.stand)
	if len(u.refs) > 256 {
		u.refs = map[refKey]uint32{} // Clearing a map takes as long as it was large.
	}
	clear(u.refs)
	*u = unit{
		Compiler: u.Compiler, out: u.out, refs: u.refs, scratch: u.scratch,
		mapping: mapping{index: u.index, segments: u.segments}, gaps: u.gaps, analysis: u.analysis, namer: u.namer,
		importSpans: u.importSpans[:0], symbolSpans: u.symbolSpans[:0], parts: u.parts[:0], locals: u.locals[:0],
		tops: u.tops[:0], imports: u.imports[:0], stand: u.stand[:0],
	}
}

// restart forgets all but the input.
func (u *unit) restart() {
	input := u.Input
	u.reset()
	u.Input = input
}

// zeroed returns a slice of zeros, in another's memory if they fit.
func zeroed[T any](old []T, length int) []T {
	list := slices.Grow(old[:0], length)[:length]
	clear(list)
	return list
}

func span(r es.Range) object.Span {
	return object.Span{Start: uint32(max(r.Loc.Start, 0)), Length: uint32(r.Len)}
}

func (u *unit) message(severity diag.Severity, name string, at es.Range, text, hint string) {
	u.out.Messages = append(u.out.Messages, object.Message{
		Name: u.out.AddText(name), Text: u.out.AddText(text), Hint: u.out.AddText(hint),
		Span: span(at), Severity: uint32(severity),
	})
}

func (u *unit) fail(at es.Range, text, hint string) { u.message(diag.Error, "", at, text, hint) }

func newLog() es.Log { return es.NewDeferLog(es.DeferLogNoVerboseOrDebug, nil) }

// keepMessages stores what a parser logged, and reports whether there was no error among it.
func (u *unit) keepMessages(log es.Log) bool {
	const most = 100
	messages := log.Done()
	for _, m := range messages[:min(len(messages), most)] {
		var hints []string
		var at es.Range
		if place := m.Data.Location; place != nil {
			at = es.Range{Loc: es.Loc{Start: int32(lineStart(u.source.Contents, place.Line) + place.Column)}, Len: int32(place.Length)}
			if place.Suggestion != "" {
				hints = append(hints, "Try "+place.Suggestion+" here.")
			}
		}
		for _, note := range m.Notes {
			hints = append(hints, noteText(note))
		}
		if m.Kind != es.LogError {
			u.message(diag.Warning, es.MsgIDToString(m.ID), at, m.Data.Text, strings.Join(hints, "\n"))
			continue
		}
		if strings.Contains(m.Data.Text, "configured target") {
			hints = append(hints, "Choose a newer target, or write this another way.")
		} else if hints == nil {
			hints = []string{"Correct the syntax here, or check that the file's extension matches its language."}
		}
		u.fail(at, m.Data.Text, strings.Join(hints, "\n"))
	}
	if log.HasErrors() && !u.out.Failed() {
		u.fail(es.Range{}, "this file has errors, after too many warnings to list", "Fix the warnings first.")
	}
	return !log.HasErrors()
}

func noteText(note es.MsgData) string {
	if strings.Contains(note.Text, "esbuild") && strings.Contains(note.Text, "JSX") {
		return "Give the file the extension .jsx, or set the loader .js=jsx."
	}
	if note.Location == nil || note.Location.LineText == "" {
		return note.Text
	}
	return fmt.Sprintf("%s line %d, column %d", note.Text, note.Location.Line, note.Location.Column+1)
}

// lineStart returns the offset of a line, counted from 1 as the parser counts.
func lineStart(text string, line int) int {
	offset := 0
	for ; line > 1; line-- {
		i := strings.IndexAny(text[offset:], "\r\n\u2028\u2029")
		if i < 0 {
			break
		}
		offset += i
		if strings.HasPrefix(text[offset:], "\r\n") {
			offset++
		}
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}

// addImport records a request for another module.
func (u *unit) addImport(kind object.ImportKind, specifier string, at es.Range, flags object.ImportFlags) uint32 {
	u.out.Imports = append(u.out.Imports, object.Import{Specifier: u.out.AddText(specifier), Kind: kind, Flags: flags})
	u.importSpans = append(u.importSpans, span(at))
	return uint32(len(u.out.Imports) - 1)
}

// addSymbol records a top-level name.
func (u *unit) addSymbol(name string, kind object.SymbolKind, at es.Loc) uint32 {
	u.out.Symbols = append(u.out.Symbols, object.Symbol{Name: u.out.AddText(name), Kind: kind})
	u.symbolSpans = append(u.symbolSpans, span(es.Range{Loc: at, Len: int32(len(name))}))
	u.tops = append(u.tops, top{ref: es.InvalidRef, part: -1})
	return uint32(len(u.out.Symbols) - 1)
}

// refKey is a reference with its members spelled out.
type refKey struct {
	members string
	index   uint32
	kind    object.RefKind
	role    object.Role
	eager   bool
	steps   uint8
}

// addRef returns the number of a reference, which it records if it is new.
func (u *unit) addRef(key refKey) uint32 {
	index, ref := uint32(len(u.out.Refs)), object.Ref{Index: key.index, Kind: key.kind, Role: key.role, Steps: key.steps}
	if key.eager {
		ref.Eager = 1
	}
	if key.kind == object.SymbolRef && key.members == "" {
		known := &u.tops[key.index].plainRefs[key.role][ref.Eager]
		if *known != 0 {
			return *known - 1
		}
		*known = index + 1
	} else if known, isKnown := u.refs[key]; isKnown {
		return known
	} else {
		u.refs[key], ref.Members = index, u.out.AddText(key.members)
	}
	u.out.Refs = append(u.out.Refs, ref)
	u.stand = append(u.stand, es.Symbol{Link: es.InvalidRef, Kind: es.SymbolOther})
	return index
}
