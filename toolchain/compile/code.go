package compile

import (
	"math"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/sourcemap"
)

// printed is a printer's output for one part.
type printed struct {
	code  []byte // without its last semicolon or line break
	gaps  []gap
	chunk es.MapChunk
	size  int // of the text that the chunk describes
}

// addCode stores a part: its code without the gaps, and where they were in it and in its mappings.
func (u *unit) addCode(part object.Part, text printed, start es.Loc) {
	out, code, gaps := &u.out, text.code, text.gaps
	layout := object.Layout{FirstName: object.None, Start: uint32(max(start.Start, 0))}
	layout.Code.Start, part.Holes.Start = uint32(len(out.Code)), uint32(len(out.Holes))
	at := 0
	for _, g := range gaps {
		out.Code = append(out.Code, code[at:g.start]...)
		out.Holes = append(out.Holes, object.Hole{Ref: g.ref})
		out.Places = append(out.Places, object.Place{
			Offset: uint32(len(out.Code)) - layout.Code.Start, Patch: object.None, Width: uint32(g.end - g.start),
		})
		at = g.end
	}
	out.Code = append(out.Code, code[at:]...)
	layout.Code.End, part.Holes.End = uint32(len(out.Code)), uint32(len(out.Holes))
	if out.Flags&object.Mapped != 0 {
		u.addMappings(&layout, text, object.In(out.Places, part.Holes))
	}
	out.Parts, out.Layouts = append(out.Parts, part), append(out.Layouts, layout)
}

func (u *unit) addMappings(layout *object.Layout, text printed, places []object.Place) {
	code, chunk := text.code, text.chunk
	// The common case is one line of ASCII, where an offset is a column.
	simple := chunk.EndState.GeneratedLine == 0 && chunk.FinalGeneratedColumn == text.size
	var position sourcemap.Position
	counted := 0
	positionOf := func(offset int) sourcemap.Position {
		if simple {
			return sourcemap.Position{Column: offset}
		}
		sourcemap.Advance(&position, code[counted:offset])
		counted = offset
		return position
	}

	segments := segmentReader{mappings: chunk.Buffer.Data}
	line, firstOnLine := 0, 0
	for i, g := range text.gaps {
		at := positionOf(g.start)
		if at.Line != line {
			line, firstOnLine = at.Line, i
		}
		if segments.skipThrough(at) {
			places[i].Patch = uint32(segments.offset)
		}
	}
	end := positionOf(len(code))
	if simple {
		segments.offset, segments.Column = len(segments.mappings), chunk.EndState.GeneratedColumn
	}
	segments.skipThrough(sourcemap.Position{Line: end.Line, Column: math.MaxInt})
	mappings := segments.mappings[:segments.offset]
	for i := firstOnLine; i < len(places) && line == end.Line; i++ {
		places[i].Patch = min(places[i].Patch, uint32(len(mappings)))
	}

	out, last := &u.out, chunk.EndState
	layout.Tail = uint32(max(end.Column-segments.Column, 0))
	layout.Source, layout.Line = uint32(last.SourceIndex), uint32(last.OriginalLine)
	layout.Column, layout.Name = uint32(last.OriginalColumn), uint32(last.OriginalName)
	if chunk.Buffer.FirstNameOffset.IsValid() {
		layout.FirstName = chunk.Buffer.FirstNameOffset.GetIndex()
	}
	layout.Mappings.Start, layout.Names.Start = uint32(len(out.Mappings)), uint32(len(out.Names))
	out.Mappings = append(out.Mappings, mappings...)
	for _, name := range chunk.QuotedNames {
		out.Names = append(append(out.Names, ','), name...)
	}
	layout.Mappings.End, layout.Names.End = uint32(len(out.Mappings)), uint32(len(out.Names))
	layout.NameCount = uint32(len(chunk.QuotedNames))
}

// segmentReader steps through mappings. Its position is that of the last segment that it passed.
type segmentReader struct {
	sourcemap.Position
	mappings []byte
	offset   int
}

// skipThrough passes the segments at or before a position, and reports whether its line has another.
func (r *segmentReader) skipThrough(limit sourcemap.Position) bool {
	for r.offset < len(r.mappings) {
		switch r.mappings[r.offset] {
		case ',':
			r.offset++
		case ';':
			if r.Line == limit.Line {
				return false
			}
			r.Position, r.offset = sourcemap.Position{Line: r.Line + 1}, r.offset+1
		default:
			delta, next := sourcemap.ReadVLQ(r.mappings, r.offset)
			if r.Line == limit.Line && r.Column+delta > limit.Column {
				return true
			}
			for next < len(r.mappings) && r.mappings[next] != ',' && r.mappings[next] != ';' {
				next++
			}
			r.Column, r.offset = r.Column+delta, next
		}
	}
	return false
}
