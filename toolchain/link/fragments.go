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
	objects []*object.Object // those that the bytes were made from, one for each run of a module's parts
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
	return m.Object.Layouts[index].Code.Len() + 3*m.Object.Parts[index].Holes.Len()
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

	for _, f := range c.fragments {
		if s.share(f.code); s.maps != nil {
			s.maps.share(f.maps)
		}
		for m, size := range f.sizes {
			s.sizes[m] += size
		}
	}
}

// share adds code to the file, without copying more than the last byte, which endLine looks at.
func (s *splicer) share(code []byte) {
	if last := len(code) - 1; last >= 0 {
		s.earlier, s.code = append(s.earlier, s.code, code[:last]), []byte{code[last]}
	}
}

// pieces returns all the code that has been written.
func (s *splicer) pieces() [][]byte { return append(slices.Clip(s.earlier), s.code) }

// update splices a fragment if its bytes would differ. It takes new buffers, since earlier files hold the old.
func (f *fragment) update(l *layout, c *chunk, sources map[*module]int) {
	var objects []*object.Object
	var last *module // Equal files may have one object, so only the module tells where a run ends.
	for _, p := range f.text {
		if p.module != nil && p.module != last {
			objects, last = append(objects, p.module.Object), p.module
		}
	}
	if f.splicer != nil && slices.Equal(objects, f.objects) && !slices.ContainsFunc(f.spelled, func(s spelling) bool { return s.late(c) != s.text }) {
		return
	}
	// Buffers that had to grow would take twice the memory.
	code, mappings, names := 256, 256, 0
	for _, p := range f.text {
		if code += len(p.text); p.module != nil {
			layout := &p.module.Object.Layouts[p.part]
			code, mappings, names = code+partSize(p.module, p.part), mappings+layout.Mappings.Len()+8, names+layout.Names.Len()
		} else if p.symbol != 0 {
			code += 3
		}
	}
	f.objects, f.splicer = objects, l.newSplicer(c)
	if f.code = make([]byte, 0, code); f.maps != nil {
		f.maps.firstSource, f.maps.Mappings, f.maps.names = sources, make([]byte, 0, mappings), make([]byte, 0, names)
	}
	f.snippet(f.text)
}
