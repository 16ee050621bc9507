package compile

import (
	"bytes"
	"math"
	"slices"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// A placeholder is a byte that UTF-8 never holds, and then a reference's number in letters, so that
// the printer spaces it as it does a name.
const (
	placeholderMark = 0xFF
	placeholderSize = 7
)

func spellPlaceholder(ref uint32) string {
	text := [placeholderSize]byte{placeholderMark}
	for i := 1; i < placeholderSize; i, ref = i+1, ref>>4 {
		text[i] = 'a' + byte(ref&15)
	}
	return string(text[:])
}

var commonPlaceholders = func() (list [512]string) {
	for i := range list {
		list[i] = spellPlaceholder(uint32(i))
	}
	return list
}()

func placeholder(ref uint32) string {
	if int(ref) < len(commonPlaceholders) {
		return commonPlaceholders[ref]
	}
	return spellPlaceholder(ref)
}

func readPlaceholder(code []byte) (ref uint32) {
	for i := placeholderSize - 1; i > 0; i-- {
		ref = ref<<4 | uint32(code[i]-'a')
	}
	return ref
}

// printer prints parts. It is the renamer of esbuild's printer, and so sees each name that is printed.
type printer struct {
	*unit
	current int // the part being printed
	nested  []uint32
}

// Parts are printed several at a time, since each call has a cost. A statement of one name ends each.
const (
	partsAtOnce = 16
	partEnd     = "\xFE" // UTF-8 never holds it
)

var (
	partEndValue   = es.Expr{Loc: es.Loc{Start: math.MaxInt32}, Data: &es.EIdentifier{Ref: es.Ref{SourceIndex: endFile}}}
	partEndStmt    = es.Stmt{Loc: partEndValue.Loc, Data: &es.SExpr{Value: partEndValue}}
	partEndSymbols = []es.Symbol{{Link: es.InvalidRef, Kind: es.SymbolUnbound}}
)

// NameForSymbol gives a placeholder, or an inner or global name.
func (p *printer) NameForSymbol(ref es.Ref) string {
	switch ref.SourceIndex {
	case holeFile:
		return placeholder(ref.InnerIndex)
	case endFile:
		p.endPart()
		return partEnd
	}
	inner := p.follow(ref)
	switch l := &p.locals[inner]; {
	case l.number != 0:
		p.parts[p.current].Slots = max(p.parts[p.current].Slots, l.number)
		return l.name
	case l.name != "":
		p.nested = append(p.nested, object.NameHash(l.name))
		return l.name
	case l.symbol != object.None:
		panic("the top-level name " + p.tree.Symbols[inner].OriginalName + " has no hole")
	}
	return p.tree.Symbols[inner].OriginalName
}

// endPart records the inner names that the part just printed has.
func (p *printer) endPart() {
	slices.Sort(p.nested)
	start := uint32(len(p.out.Numbers))
	p.out.Numbers = append(p.out.Numbers, slices.Compact(p.nested)...)
	p.parts[p.current].Nested = object.Range{Start: start, End: uint32(len(p.out.Numbers))}
	p.current, p.nested = p.current+1, p.nested[:0]
}

func (u *unit) printParts() {
	u.flagIf(u.profile.Minify, object.Minified)
	u.flagIf(!u.profile.Minify || u.profile.KeepNames, object.KeepsNames)
	options := es.PrinterOptions{
		UnsupportedFeatures: u.target.js, LegalComments: es.LegalCommentsEndOfFile,
		MinifyWhitespace: u.profile.Minify, MinifySyntax: u.profile.Minify, MinifyIdentifiers: u.profile.Minify,
	}
	if u.startMapping(u.tree.SourceMapComment) {
		options.SourceMap, options.AddSourceMappings, options.LineOffsetTables = es.SourceMapLinkedWithComment, true, oneLine
		u.markRenamed()
	}
	symbols := es.SymbolMap{SymbolsForSource: [][]es.Symbol{sourceFile: u.tree.Symbols, holeFile: u.stand, endFile: partEndSymbols}}
	p := &printer{unit: u, nested: u.scratch[:0]}
	for parts := range slices.Chunk(u.parts, partsAtOnce) {
		stmts := make([]es.Stmt, 0, 2*len(parts))
		for i := range parts {
			stmts = append(stmts, parts[i].stmt, partEndStmt)
		}
		tree := es.AST{ImportRecords: u.tree.ImportRecords, ExprComments: u.tree.ExprComments, Parts: []es.Part{{Stmts: stmts}}}
		result := es.PrinterPrint(tree, symbols, p, options)
		u.licences = append(u.licences, result.ExtractedLegalComments...)
		from, offset := u.newPrintout(result.JS, result.SourceMapChunk), 0
		for i := range parts {
			length := bytes.IndexByte(result.JS[offset:], partEnd[0])
			p.addPrinted(&parts[i], &from, offset, result.JS[offset:offset+length])
			if offset += length + len(partEnd+";"); !u.profile.Minify {
				offset += len("\n")
			}
		}
	}
	u.scratch = p.nested
	u.keepLicences()
}

// markRenamed has the printer mark the segments of those names in the source that may be printed as others.
func (u *unit) markRenamed() {
	nameOf := func(l *local) string {
		if l.generated {
			return ""
		}
		return someName
	}
	for i := range u.locals {
		if l, symbol := &u.locals[i], &u.tree.Symbols[i]; l.name != "" && l.name != symbol.OriginalName {
			symbol.OriginalName = nameOf(l)
		}
	}
	for i, ref := range u.out.Refs {
		if ref.Kind == object.SymbolRef && u.tops[ref.Index].ref != es.InvalidRef {
			u.stand[i].OriginalName = nameOf(&u.locals[u.tops[ref.Index].ref.InnerIndex])
		}
	}
}

// addPrinted stores a part, given its statement's text.
func (p *printer) addPrinted(part *part, from *printout, offset int, code []byte) {
	code = bytes.TrimSuffix(code, []byte("\n"))
	if _, isExpression := part.stmt.Data.(*es.SExpr); len(code) > 0 && (isExpression || part.declarator() != nil) {
		code = code[:len(code)-1]
	} else {
		part.Flags |= object.Terminated
	}
	p.findGaps(code, part.declarator() != nil)
	if part.Flags&object.Arrowable != 0 && !p.spellingGaps(&part.stmt.Data.(*es.SFunction).Fn, code) {
		part.Flags &^= object.Arrowable
	}
	p.addCode(part.Part, from, offset, code, p.gaps, part.stmt.Loc)
}

// findGaps finds each placeholder, with whatever around it belongs to its hole.
func (p *printer) findGaps(code []byte, isDeclaration bool) {
	p.gaps = p.gaps[:0]
	at := 0
	if isDeclaration {
		at = len(code) - len(bytes.TrimPrefix(code[len("var"):], []byte(" ")))
		p.gaps = append(p.gaps, gap{0, at, object.None})
	}
	for {
		next := bytes.IndexByte(code[at:], placeholderMark)
		if next < 0 {
			return
		}
		g := gap{at + next, at + next + placeholderSize, readPlaceholder(code[at+next:])}
		switch ref := &p.out.Refs[g.ref]; ref.Kind {
		case object.NameOpen:
			g.end += len("(")
		case object.NameClose:
			// The comma goes in a hole of its own, since a source map segment must not be inside one.
			p.gaps = append(p.gaps, gap{bytes.LastIndexByte(code[:g.start], ','), g.start, p.addRef(refKey{kind: object.Spelling, members: "\x00"})})
			g.end += len(")")
		case object.NameStatic:
			g.end += len(";")
		case object.ImportRef:
			if p.out.Imports[ref.Index].Flags&object.Glob == 0 {
				g.end += len("()")
			}
		default:
			// Each step's hole starts at its name, where a source map segment is, and ends after its dot.
			for i := range int(ref.Steps) {
				p.gaps = append(p.gaps, gap{g.start, g.end + 1, g.ref})
				g.start, g.end = g.end+1, g.end+1+len(p.out.Step(ref, i))
			}
		}
		p.gaps, at = append(p.gaps, g), g.end
	}
}
