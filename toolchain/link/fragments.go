package link

import (
	"maps"
	"slices"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/parallel"
)

// A large chunk is spliced in fragments, on all cores. They are kept, so that after an edit only
// those that it touched are spliced again. Where they are cut does not show in the output.

const fragmentSize = 32 << 10

// fragment is a run of a chunk's pieces, and their bytes.
type fragment struct {
	text snippet
	*splicer
	objects []*object.Object // those that the bytes were made from
}

func cutFragments(text snippet) (list []*fragment) {
	start, size := 0, 0
	for i, p := range text {
		if p.module != nil {
			size += partSize(p.module, p.part)
		}
		if size >= fragmentSize || i == len(text)-1 {
			list, start, size = append(list, &fragment{text: text[start : i+1]}), i+1, 0
		}
	}
	return list
}

// partSize estimates how many bytes a part becomes.
func partSize(m *module, index int32) int {
	code, holes := m.Object.Layouts[index].Code, m.Object.Parts[index].Holes
	return int(code.End-code.Start) + 3*int(holes.End-holes.Start)
}

// chunkText splices a chunk's own text.
func (s *splicer) chunkText() {
	c := s.chunk
	var sources map[*module]int
	if s.maps != nil {
		var last *module
		for _, p := range c.text {
			if p.module != nil && p.module != last && p.module.Object.Layouts[p.part].IsMapped() {
				s.maps.list(p.module)
				last = p.module
			}
		}
		if sources = s.maps.firstSource; !maps.Equal(sources, c.sources) {
			c.sources, c.fragments = sources, nil
		}
	}
	if c.fragments == nil {
		c.fragments = cutFragments(c.text)
	}
	parallel.Each(c.fragments, func(f *fragment) { f.update(s.layout, c, sources) })

	code, mappings, names := 1024, 0, 0
	for _, f := range c.fragments {
		if code += len(f.code); f.maps != nil {
			mappings, names = mappings+len(f.maps.Mappings)+16, names+len(f.maps.names)
		}
	}
	if s.code = slices.Grow(s.code, code); s.maps != nil {
		s.maps.Mappings, s.maps.names = slices.Grow(s.maps.Mappings, mappings), slices.Grow(s.maps.names, names)
	}
	for _, f := range c.fragments {
		if s.code = append(s.code, f.code...); s.maps != nil {
			s.maps.Append(&f.maps.Writer, s.maps.nameCount)
			s.maps.names, s.maps.nameCount = append(s.maps.names, f.maps.names...), s.maps.nameCount+f.maps.nameCount
		}
		for m, size := range f.sizes {
			s.sizes[m] += size
		}
	}
}

func (f *fragment) update(l *layout, c *chunk, sources map[*module]int) {
	var objects []*object.Object
	size := 0
	for _, p := range f.text {
		if p.module != nil && (len(objects) == 0 || objects[len(objects)-1] != p.module.Object) {
			objects = append(objects, p.module.Object)
		}
	}
	if f.splicer != nil && slices.Equal(objects, f.objects) && !slices.ContainsFunc(f.spelled, func(s spelling) bool { return s.late(c) != s.text }) {
		return
	}
	for _, p := range f.text {
		if size += len(p.text); p.module != nil {
			size += partSize(p.module, p.part)
		}
	}
	f.objects, f.splicer = objects, l.newSplicer(c)
	if f.code = make([]byte, 0, size+256); f.maps != nil {
		f.maps.firstSource, f.maps.Mappings, f.maps.names = sources, make([]byte, 0, 2*size), make([]byte, 0, size/2)
	}
	f.snippet(f.text)
}
