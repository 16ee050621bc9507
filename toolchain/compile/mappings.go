package compile

import (
	"strings"
	"unicode/utf8"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/sourcemap"
)

// mapping is what a unit needs to write source map segments.
type mapping struct {
	index    sourcemap.Index
	segments []segment
	inputMap *es.MapSourceMap
	// The names used lately, by a hash. One that another displaces is merely listed again.
	names [256]listedName
}

// listedName is where a name is among those of the last part that has it.
type listedName struct {
	name        string
	part, index uint32
}

// startMapping reports whether source map segments are wanted, and gets ready for them if so.
func (u *unit) startMapping(inputMap es.Span) bool {
	if !u.profile.Maps() || u.unmapped {
		return false
	}
	u.out.Flags |= object.Mapped
	u.index.Reset(u.source.Contents)
	u.inputMap = u.readInputMap(inputMap)
	return true
}

// partMap is the segments of one part, while they are being written.
type partMap struct {
	*unit
	layout  *object.Layout
	from    *printout
	last    sourcemap.Position // in the printout: the last segment, or else the start of the line or part
	places  []object.Place
	passed  int // how many holes come before the next segment
	settled int // how many of those need no patch any more
}

// addMappings writes the segments of a part, and tells each of its holes which one comes next on its line.
func (u *unit) addMappings(layout *object.Layout, from *printout, offset, length int, gaps []gap, places []object.Place) {
	layout.Mappings.Start, layout.Names.Start = uint32(len(u.out.Mappings)), uint32(len(u.out.Names))
	m := partMap{unit: u, layout: layout, from: from, last: from.positionOf(offset), places: places}
	for from.segments[0].Before(m.last) {
		from.segments = from.segments[1:]
	}
	for _, g := range gaps {
		// A segment at the very start of a hole comes before it, and does not move.
		at := from.positionOf(offset + g.start)
		at.Column++
		m.writeUpTo(at)
		m.passed++
	}
	end := from.positionOf(offset + length)
	m.writeUpTo(end)
	m.patchHoles(len(u.out.Mappings))
	layout.Tail = uint32(end.Column - m.last.Column)
	layout.Mappings.End, layout.Names.End = uint32(len(u.out.Mappings)), uint32(len(u.out.Names))
}

// writeUpTo writes the segments and line breaks that come before a position.
func (m *partMap) writeUpTo(limit sourcemap.Position) {
	list := m.from.segments
	for ; list[0].Before(limit); list = list[1:] {
		s, layout := &list[0], m.layout
		if int(s.source) > len(m.source.Contents) { // The statement that ends a part is nowhere.
			continue
		}
		source, at, name := 0, m.index.Position(int(max(s.source, 0))), ""
		if s.named && m.out.Kind != object.CSS {
			name = nameAt(m.source.Contents[max(s.source, 0):])
		}
		if m.inputMap != nil {
			if source, at, name = m.throughInputMap(at, name); source < 0 {
				continue
			}
		}
		m.moveToLine(s.Line)
		out := m.out.Mappings
		if len(out) > int(layout.Mappings.Start) && out[len(out)-1] != ';' {
			out = append(out, ',')
		}
		m.patchHoles(len(out))
		out = sourcemap.AppendSegment(out, s.Column-m.last.Column, source-int(layout.Source), at.Line-int(layout.Line), at.Column-int(layout.Column))
		m.last, layout.Source, layout.Line, layout.Column = s.Position, uint32(source), uint32(at.Line), uint32(at.Column)
		if name != "" {
			index := m.listName(layout, name)
			layout.FirstName = min(layout.FirstName, uint32(len(out))-layout.Mappings.Start)
			out, layout.Name = sourcemap.AppendVLQ(out, int(index)-int(layout.Name)), index
		}
		m.out.Mappings = out
	}
	m.from.segments = list
	m.moveToLine(limit.Line)
}

// moveToLine ends lines. A hole after a line's last segment moves nothing, and gets no patch.
func (m *partMap) moveToLine(line int) {
	for m.last.Line < line {
		m.out.Mappings = append(m.out.Mappings, ';')
		m.last, m.settled = sourcemap.Position{Line: m.last.Line + 1}, m.passed
	}
}

// patchHoles points the holes since the last segment at an offset of the mappings.
func (m *partMap) patchHoles(offset int) {
	for ; m.settled < m.passed; m.settled++ {
		m.places[m.settled].Patch = uint32(offset) - m.layout.Mappings.Start
	}
}

// throughInputMap returns the source that a place and a name lead to, or -1 if none, and what they are there.
func (u *unit) throughInputMap(at sourcemap.Position, name string) (int, sourcemap.Position, string) {
	found := u.inputMap.Find(int32(at.Line), int32(at.Column))
	if found == nil {
		return -1, at, ""
	}
	if found.OriginalName.IsValid() {
		name = u.inputMap.Names[found.OriginalName.GetIndex()]
	}
	return int(found.SourceIndex), sourcemap.Position{Line: int(found.OriginalLine), Column: int(found.OriginalColumn)}, name
}

// nameAt returns the name, private or not, that a text starts with.
func nameAt(text string) string {
	end := len(text) - len(strings.TrimPrefix(text, "#"))
	var allBits byte
	for ; end < len(text) && wordBytes[text[end]]; end++ {
		allBits |= text[end]
	}
	if allBits >= utf8.RuneSelf { // Some spaces and line breaks are not ASCII either.
		if space := strings.IndexFunc(text[:end], func(r rune) bool { return r >= utf8.RuneSelf && !es.IsIdentifierContinue(r) }); space >= 0 {
			end = space
		}
	}
	return text[:end]
}

// listName returns the index of a name among the newest part's, to which it adds the name if need be.
func (u *unit) listName(layout *object.Layout, name string) uint32 {
	part, last := uint32(len(u.out.Parts)), len(name)-1
	listed := &u.names[uint8(int(name[0])*7+int(name[last/2])*31+int(name[last])*113+last*59)]
	if listed.part != part || listed.name != name {
		*listed = listedName{name, part, layout.NameCount}
		u.out.Names = sourcemap.AppendQuoted(append(u.out.Names, ','), name)
		layout.NameCount++
	}
	return listed.index
}
