package sourcemap

import (
	"cmp"

	"rules_jsld/toolchain/object"
)

// Writer builds the mappings of one output file. A part's segments are relative to each other, so
// they are copied as they are. Only the first, the first name, and one after each hole are rewritten.
type Writer struct {
	Mappings []byte
	Earlier  [][]byte // what comes before Mappings, once others have been appended

	pending                    int // columns written since the line's last segment
	source, line, column, name int // the last segment's fields
	firstName                  int // the offset of the first name index, or 0
}

// Shift says that a hole was filled with text that is wider than its mappings count by Columns.
type Shift struct {
	Patch   uint32
	Columns int
}

// Skip accounts for output that comes from no source.
func (w *Writer) Skip(text string) {
	at := Position{Column: w.pending}
	Advance(&at, text)
	for range at.Line {
		w.Mappings = append(w.Mappings, ';')
	}
	w.pending = at.Column
}

// Append adds all that another writer holds, mostly without copying it. Its names start at the given
// index of this map's list.
func (w *Writer) Append(other *Writer, names int) {
	rest := w.rewrite(other.Mappings, &object.Layout{
		FirstName: cmp.Or(uint32(other.firstName), object.None), Tail: uint32(other.pending),
		Source: uint32(other.source), Line: uint32(other.line), Column: uint32(other.column), Name: uint32(other.name),
	}, nil, 0, names)
	if last := len(rest) - 1; last >= 0 {
		// The last byte tells whether the next segment needs a comma.
		w.Earlier, w.Mappings = append(w.Earlier, w.Mappings, rest[:last]), append(make([]byte, 0, 64), rest[last])
	}
}

// Part adds a part's mappings. Its sources and names start at the given indexes of the map's lists.
func (w *Writer) Part(mappings []byte, layout *object.Layout, shifts []Shift, sources, names int) {
	rest := w.rewrite(mappings, layout, shifts, sources, names)
	w.Mappings = append(w.Mappings, rest...)
}

// rewrite adds a part's mappings as far as they need changing, and returns the rest.
func (w *Writer) rewrite(mappings []byte, layout *object.Layout, shifts []Shift, sources, names int) []byte {
	at := 0
	for ; at < len(mappings) && mappings[at] == ';'; at++ {
		w.Mappings, w.pending = append(w.Mappings, ';'), 0
	}
	shiftAt := func(patch int) (columns int) {
		for ; len(shifts) > 0 && int(shifts[0].Patch) <= patch; shifts = shifts[1:] {
			columns += shifts[0].Columns
		}
		return columns
	}
	if at < len(mappings) {
		out := w.Mappings
		adjust := func(offset, by int) {
			value, next := ReadVLQ(mappings, offset)
			out = AppendVLQ(append(out, mappings[min(at, offset):offset]...), value+by)
			at = next
		}
		if len(out) > 0 && out[len(out)-1] != ';' {
			out = append(out, ',')
		}
		adjust(at, w.pending+shiftAt(at))
		adjust(at, sources-w.source)
		adjust(at, -w.line)
		adjust(at, -w.column)
		for name := int(layout.FirstName); ; {
			patch := len(mappings)
			if len(shifts) > 0 {
				patch = int(shifts[0].Patch)
			}
			if name < patch {
				w.firstName = cmp.Or(w.firstName, len(out)+name-at)
				adjust(name, names-w.name)
				w.name, name = names+int(layout.Name), int(object.None)
			}
			if patch == len(mappings) {
				break
			}
			adjust(patch, shiftAt(patch))
		}
		w.Mappings, w.pending = out, 0
		w.source, w.line, w.column = sources+int(layout.Source), int(layout.Line), int(layout.Column)
	}
	w.pending += int(layout.Tail) + shiftAt(len(mappings))
	return mappings[at:]
}
