package link

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/sourcemap"
)

// mapBuilder gathers one file's source map. Source text stays in the objects, already quoted.
type mapBuilder struct {
	sourcemap.Writer
	firstSource map[*module]int
	sources     []string
	contents    [][]byte
	names       []byte
	sharedNames [][]byte // those of fragments, which have all the names if there are any
	nameCount   int
}

func (b *mapBuilder) add(m *module, layout *object.Layout, shifts []sourcemap.Shift, code []byte) {
	if !layout.IsMapped() {
		b.Skip(unsafe.String(unsafe.SliceData(code), len(code)))
		return
	}
	b.Part(object.In(m.Object.Mappings, layout.Mappings), layout, shifts, b.list(m), b.nameCount)
	b.names, b.nameCount = append(b.names, object.In(m.Object.Names, layout.Names)...), b.nameCount+int(layout.NameCount)
}

// share adds a fragment's map.
func (b *mapBuilder) share(other *mapBuilder) {
	if b.Append(&other.Writer, b.nameCount); other.nameCount > 0 {
		b.sharedNames, b.nameCount = append(b.sharedNames, other.names), b.nameCount+other.nameCount
	}
}

// list returns the index of a module's first source, which it adds to the map if need be.
func (b *mapBuilder) list(m *module) int {
	first, listed := b.firstSource[m]
	if !listed {
		first, b.firstSource[m] = len(b.sources), len(b.sources)
		var origins []object.Origin
		if len(m.Object.Origins) == 0 || json.Unmarshal(m.Object.Origins, &origins) != nil {
			b.sources, b.contents = append(b.sources, m.Path), append(b.contents, m.Object.Source)
		}
		for _, origin := range origins {
			b.sources, b.contents = append(b.sources, origin.Path), append(b.contents, origin.Content)
		}
	}
	return first
}

// pieces returns the map's JSON.
func (b *mapBuilder) pieces() [][]byte {
	head, ignored := []byte(`{"version":3,"sources":[`), []byte{}
	for i, source := range b.sources {
		if i > 0 {
			head = append(head, ',')
		}
		if head = sourcemap.AppendQuoted(head, strings.ToValidUTF8(source, "\uFFFD")); project.IsPackaged(source) {
			ignored = strconv.AppendInt(append(ignored, ','), int64(i), 10)
		}
	}
	if len(ignored) > 0 {
		head = append(append(head, `],"ignoreList":[`...), ignored[1:]...)
	}
	pieces := append(make([][]byte, 0, 2*len(b.contents)+len(b.sharedNames)+len(b.Earlier)+8), append(head, `],"sourcesContent":[`...))
	comma := []byte(",")
	for i, content := range b.contents {
		if i > 0 {
			pieces = append(pieces, comma)
		}
		pieces = append(pieces, content)
	}
	names := append(slices.Clone(b.sharedNames), b.names)
	names[0] = bytes.TrimPrefix(names[0], comma)
	pieces = append(append(pieces, []byte(`],"names":[`)), names...)
	pieces = append(append(pieces, []byte(`],"mappings":"`)), b.Earlier...)
	return append(pieces, b.Mappings, []byte("\"}\n"))
}
