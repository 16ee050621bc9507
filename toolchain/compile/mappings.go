package compile

import (
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/sourcemap"
)

// mapping is what a unit needs to write source map segments.
type mapping struct {
	index    sourcemap.Index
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

// addMappings writes the segments of a part, and tells each of its holes which one comes next on its line.
func (u *unit) addMappings(layout *object.Layout, from *printout, offset, length int, gaps []gap, places []object.Place) {
	out, first := u.out.Mappings, len(u.out.Mappings)
	layout.Names.Start = uint32(len(u.out.Names))

	start := from.positionOf(offset)
	last, gap := start, 0
	var gapAt sourcemap.Position // of the next gap, or of the end
	toGap := func() {
		if gap < len(gaps) {
			gapAt = from.positionOf(offset + gaps[gap].start)
		} else {
			gapAt = from.positionOf(offset + length)
		}
	}
	toLine := func(line int) {
		for ; last.Line < line; last = (sourcemap.Position{Line: last.Line + 1}) {
			out = append(out, ';')
		}
	}
	patched := 0 // the gaps from here up to the next are on the last line, and wait for a segment
	for toGap(); ; from.advance() {
		next := &from.next
		for ; gap < len(gaps) && gapAt.Before(next.Position); toGap() {
			if gapAt.Line > last.Line {
				toLine(gapAt.Line)
				patched = gap
			}
			gap++
		}
		if gap == len(gaps) && !next.Before(gapAt) {
			break
		}
		if next.Before(start) || next.source > len(u.source.Contents) {
			continue
		}
		source, at, name := u.originOf(next)
		if source < 0 {
			continue
		}
		if next.Line > last.Line {
			toLine(next.Line)
			patched = gap
		} else if len(out) > first && out[len(out)-1] != ';' {
			out = append(out, ',')
		}
		for ; patched < gap; patched++ {
			places[patched].Patch = uint32(len(out) - first)
		}
		out = sourcemap.AppendVLQ(out, next.Column-last.Column)
		out = sourcemap.AppendVLQ(out, source-int(layout.Source))
		out = sourcemap.AppendVLQ(out, at.Line-int(layout.Line))
		out = sourcemap.AppendVLQ(out, at.Column-int(layout.Column))
		last, layout.Source, layout.Line, layout.Column = next.Position, uint32(source), uint32(at.Line), uint32(at.Column)
		if name != "" {
			index := u.listName(layout, name)
			layout.FirstName = min(layout.FirstName, uint32(len(out)-first))
			out, layout.Name = sourcemap.AppendVLQ(out, int(index)-int(layout.Name)), index
		}
	}
	if gapAt.Line > last.Line {
		toLine(gapAt.Line)
		patched = gap
	}
	for ; patched < gap; patched++ {
		places[patched].Patch = uint32(len(out) - first)
	}
	u.out.Mappings, layout.Tail = out, uint32(gapAt.Column-last.Column)
	layout.Mappings, layout.Names.End = object.Range{Start: uint32(first), End: uint32(len(out))}, uint32(len(u.out.Names))
}

// originOf returns the source that a segment leads to, or -1 if none, and the place and name there.
func (u *unit) originOf(s *segment) (source int, at sourcemap.Position, name string) {
	offset := max(s.source, 0)
	if at = u.index.Position(offset); s.named && u.out.Kind != object.CSS {
		name = nameAt(u.source.Contents[offset:])
	}
	if u.inputMap == nil {
		return 0, at, name
	}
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
	for end < len(text) && wordBytes[text[end]] {
		end++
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
