package compile

import (
	"bytes"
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
	slots  uint32
	nested []uint32
	gaps   []gap
}

// gap is a hole in printed code, before it is cut out.
type gap struct {
	start, end int
	ref        uint32
}

// NameForSymbol gives a placeholder, or an inner or global name.
func (p *printer) NameForSymbol(ref es.Ref) string {
	if ref.SourceIndex == holeFile {
		return placeholder(ref.InnerIndex)
	}
	inner := p.follow(ref)
	switch l := &p.locals[inner]; {
	case l.number != 0:
		p.slots = max(p.slots, l.number)
		return l.name
	case l.name != "":
		p.nested = append(p.nested, object.NameHash(l.name))
		return l.name
	case l.symbol != object.None:
		panic("the top-level name " + p.tree.Symbols[inner].OriginalName + " has no hole")
	}
	return p.tree.Symbols[inner].OriginalName
}

func (u *unit) printParts() {
	u.flagIf(u.profile.Minify, object.Minified)
	u.flagIf(!u.profile.Minify || u.profile.KeepNames, object.KeepsNames)
	options := es.PrinterOptions{
		UnsupportedFeatures: u.target.js, LegalComments: es.LegalCommentsEndOfFile,
		MinifyWhitespace: u.profile.Minify, MinifySyntax: u.profile.Minify, MinifyIdentifiers: u.profile.Minify,
	}
	if options.LineOffsetTables = u.lineTables(u.tree.ApproximateLineCount); options.LineOffsetTables != nil {
		options.SourceMap, options.AddSourceMappings = es.SourceMapLinkedWithComment, true
		options.InputSourceMap = u.readInputMap(u.tree.SourceMapComment)
	}
	symbols := es.SymbolMap{SymbolsForSource: [][]es.Symbol{sourceFile: u.tree.Symbols, holeFile: u.stand}}
	tree := es.AST{ImportRecords: u.tree.ImportRecords, ExprComments: u.tree.ExprComments, Parts: []es.Part{{Stmts: make([]es.Stmt, 1)}}}
	p := &printer{unit: u, nested: u.scratch}
	for i := range u.parts {
		part := &u.parts[i]
		p.slots, p.nested, tree.Parts[0].Stmts[0] = 0, p.nested[:0], part.stmt
		result := es.PrinterPrint(tree, symbols, p, options)
		u.licences = append(u.licences, result.ExtractedLegalComments...)

		slices.Sort(p.nested)
		part.Slots, part.Nested.Start = p.slots, uint32(len(u.out.Numbers))
		u.out.Numbers = append(u.out.Numbers, slices.Compact(p.nested)...)
		part.Nested.End = uint32(len(u.out.Numbers))

		code := bytes.TrimSuffix(result.JS, []byte("\n"))
		if _, isExpression := part.stmt.Data.(*es.SExpr); len(code) > 0 && (isExpression || part.declarator() != nil) {
			code = code[:len(code)-1]
		} else {
			part.Flags |= object.Terminated
		}
		p.findGaps(code, part.declarator() != nil)
		if part.Flags&object.Arrowable != 0 && !p.spellingGaps(&part.stmt.Data.(*es.SFunction).Fn, code) {
			part.Flags &^= object.Arrowable
		}
		u.addCode(part.Part, printed{code, p.gaps, result.SourceMapChunk, len(result.JS)}, part.stmt.Loc)
	}
	u.keepLicences()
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
