package link

import (
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/sourcemap"
	"rules_jsld/toolchain/spell"
)

// splicer copies parts into a file, fills their holes, and shifts their source map segments.
type splicer struct {
	*layout
	chunk   *chunk
	earlier [][]byte // what comes before code
	code    []byte
	maps    *mapBuilder // nil if there is to be no map
	shifts  []sourcemap.Shift
	sizes   map[*module]int // nil unless something reports them
	spelled []spelling
}

// spelling is the text that a late piece had when it was written.
type spelling struct {
	late late
	text string
}

func (s *splicer) write(text string) {
	if s.code = append(s.code, text...); s.maps != nil {
		s.maps.Skip(text)
	}
}

func (s *splicer) snippet(code snippet) {
	for i := range code {
		if p := &code[i]; p.module != nil {
			s.part(p.module, p.part, func(ref uint32, step int) {
				if ref == object.None {
					s.code = append(s.code, p.text...)
				} else if o := p.module.Object; o.Refs[ref].Kind == object.Spelling {
					text, arrow, _ := strings.Cut(o.Text(o.Refs[ref].Members), "\x00")
					s.appendIf(p.isArrow, arrow)
					s.appendIf(!p.isArrow, text)
				} else {
					s.fill(p.module, ref, step)
				}
			})
		} else {
			s.write(s.spell(p))
		}
	}
}

// spell gives the text of a piece that is not a part.
func (s *splicer) spell(p *piece) string {
	switch {
	case p.symbol != 0:
		return s.chunk.uses[s.chunk.useIndex[p.symbol]].text
	case p.late != nil:
		s.spelled = append(s.spelled, spelling{p.late, p.late(s.chunk)})
		return s.spelled[len(s.spelled)-1].text
	}
	return p.text
}

// part copies one part. fill appends the text for a hole, which is some step of a reference.
func (s *splicer) part(m *module, index int32, fill func(ref uint32, step int)) {
	o := m.Object
	part, layout := &o.Parts[index], &o.Layouts[index]
	code, places := object.In(o.Code, layout.Code), object.In(o.Places, part.Holes)
	start, copied, step := len(s.code), uint32(0), 0
	s.shifts = s.shifts[:0]
	for i, hole := range object.In(o.Holes, part.Holes) {
		place := &places[i]
		s.code = append(s.code, code[copied:place.Offset]...)
		before := len(s.code)
		fill(hole.Ref, step)
		if copied, step = place.Offset, step+1; hole.Ref == object.None || step > int(o.Refs[hole.Ref].Steps) {
			step = 0
		}
		if s.maps != nil && place.Patch != object.None {
			var end sourcemap.Position
			sourcemap.Advance(&end, s.code[before:])
			s.shifts = append(s.shifts, sourcemap.Shift{Patch: place.Patch, Columns: end.Column - int(place.Width)})
		}
	}
	s.code = append(s.code, code[copied:]...)
	if s.sizes != nil {
		s.sizes[m] += len(s.code) - start
	}
	if s.maps != nil {
		s.maps.add(m, layout, s.shifts, s.code[start:])
	}
}

// fill appends what one hole of a reference stands for. The binding goes into the hole of the last
// step that it covers, so that it maps to that name in the source.
func (s *splicer) fill(m *module, index uint32, step int) {
	ref, b := &m.Object.Refs[index], &s.bindings[m.firstRef+int(index)]
	switch {
	case ref.Kind >= object.NameOpen:
		s.code = append(s.code, s.keepName(m.symbol(ref.Index), ref)...)
		return
	case step < int(b.steps):
		return
	case step > int(b.steps):
		s.code = append(s.code, m.Object.Step(ref, step-1)...)
	case b.symbol == 0 && b.bindingExtra == nil:
		s.code = append(s.code, m.Object.Path(ref, 0)...)
	default:
		s.bound(ref, b)
	}
	if step < int(ref.Steps) {
		s.code = append(s.code, '.')
	}
}

func (s *splicer) bound(ref *object.Ref, b *binding) {
	if b.bindingExtra != nil && b.code != nil {
		s.appendIf(ref.Role == object.New, "(")
		for i := range b.code {
			s.code = append(s.code, s.spell(&b.code[i])...)
		}
		s.appendIf(ref.Role == object.New, ")")
		return
	}
	u, member := &s.chunk.uses[s.chunk.useIndex[b.symbol]], b.extra().member
	// new f().x would construct f, and a.f() would pass a as this.
	afterNew := ref.Role == object.New && strings.HasSuffix(u.text, ")")
	detached := ref.Role == object.Call && ref.Steps == 0 && (member != "" || u.isMember)
	s.appendIf(afterNew, "(")
	s.appendIf(detached, "(0,")
	s.code = append(append(s.code, u.text...), member...)
	s.appendIf(afterNew || detached, ")")
}

func (s *splicer) appendIf(condition bool, text string) {
	if condition {
		s.code = append(s.code, text...)
	}
}

// keepName fills the holes that keep a function's or class's .name when its variable is renamed.
func (s *splicer) keepName(named symbol, ref *object.Ref) string {
	name := s.lostName(s.chunk, named)
	switch {
	case name == "":
		return ""
	case ref.Kind == object.NameOpen:
		return s.spaced("{~") + spell.Key(name) + s.spaced(":~")
	case ref.Kind == object.NameClose:
		return s.spaced("~}") + spell.Dot(name)
	case ref.Role == object.Write:
		return s.spaced("static~{~") + strings.TrimSuffix(s.nameFix(s.chunk, named, "this"), "\n") + s.spaced("~}")
	}
	return ""
}
