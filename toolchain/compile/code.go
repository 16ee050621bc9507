package compile

import (
	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// gap is a hole in printed code, before it is cut out.
type gap struct {
	start, end int
	ref        uint32
}

// addCode stores a part, whose code starts at an offset of a printout. It cuts out the gaps, and
// notes where they were.
func (u *unit) addCode(part object.Part, from *printout, offset int, code []byte, gaps []gap, start es.Loc) {
	out := &u.out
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
		u.addMappings(&layout, from, offset, len(code), gaps, object.In(out.Places, part.Holes))
	}
	out.Parts, out.Layouts = append(out.Parts, part), append(out.Layouts, layout)
}
