package link

import (
	"slices"
	"strconv"
	"strings"

	"rules_jsld/toolchain/spell"
)

// The runtime's tables, which alone hold the names of linked chunks.

// table is an object with an entry for each chunk that has a value, and for each sheet that the runtime loads.
func (l *layout) table(ofChunk func(*chunk) string, ofSheet func(*sheet) string) snippet {
	return l.js("{%}", late(func(*chunk) string {
		var entries []string
		add := func(id int, value string) {
			if value != "" {
				entries = append(entries, strconv.Itoa(id)+l.spaced(":~")+value)
			}
		}
		for _, c := range l.written {
			if c != l.runtimeHome || !l.ownRuntime {
				add(c.id, ofChunk(c))
			}
		}
		for _, s := range l.sheets {
			if s.isLazy && ofSheet != nil {
				add(s.id, ofSheet(s))
			}
		}
		return strings.Join(entries, l.spaced(",~"))
	}))
}

// fileTable is a table with a string for each file that the runtime can load.
func (l *layout) fileTable(describe func(*File) string) snippet {
	return l.table(func(c *chunk) string {
		if c.isEntry() {
			return ""
		}
		return spell.Quote(describe(c.script))
	}, func(s *sheet) string { return spell.Quote(describe(s.file)) })
}

// planOf lists the files that must come before a chunk, if there are any.
func (l *layout) planOf(c *chunk) string {
	if c.loader == nil || c.isEntry() {
		return ""
	}
	var ids []string
	for _, s := range l.sheetsOf[c.loader] {
		if s.isLazy {
			ids = append(ids, strconv.Itoa(s.id))
		}
	}
	for _, needed := range c.loader.run {
		ids = append(ids, strconv.Itoa(needed.id))
	}
	if ids == nil {
		return ""
	}
	return "[" + strings.Join(ids, ",") + "]"
}

// hintsOf lists what to preload and to prefetch along with a root's chunk.
func (l *layout) hintsOf(c *chunk) string {
	if c.loader == nil {
		return ""
	}
	var lists [2][]string
	for _, from := range append(slices.Clone(c.loader.run), c) {
		for kind, hints := range from.hints {
			for _, to := range hints {
				lists[kind] = append(lists[kind], strconv.Itoa(to.id))
			}
		}
	}
	if lists[0] == nil && lists[1] == nil {
		return ""
	}
	return "[[" + strings.Join(lists[0], ",") + "],[" + strings.Join(lists[1], ",") + "]]"
}
