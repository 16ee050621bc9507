package link

import (
	"slices"

	"rules_jsld/toolchain/object"
)

// Which CSS files there are. A page gets its style sheets in the order that they are imported, so a
// file holds only those that follow each other directly, wherever they are loaded.

// sheet is one CSS file.
type sheet struct {
	modules []*module
	isLazy  bool // the runtime loads it
	id      int

	pattern         string
	file, sourceMap *File
	sizes           map[*module]int
}

// stylesOf lists the style sheets that loading brings, in the order that they are imported. That
// includes those behind an import() which will have nothing to fetch.
func (l *layout) stylesOf(from *loadable) []*module {
	group, isMember := []*loadable{from}, map[*module]bool{}
	var starts []*module
	for i := 0; i < len(group); i++ {
		for _, r := range group[i].roots {
			starts = append(starts, r.module)
		}
		for _, m := range group[i].members {
			if m.Object.Kind == object.CSS && !from.preloaded(m) {
				isMember[m] = true
			}
			for _, r := range l.loads[m] {
				if next := l.loadableOf[r.index]; l.inPlace(m, r) && !from.preloaded(m) && !slices.Contains(group, next) {
					group = append(group, next)
				}
			}
		}
	}
	if len(isMember) == 0 {
		return nil
	}
	order := l.search(starts, func(m *module, visit func(*module)) {
		visit(m.wraps)
		for i := range m.Targets {
			if kind := m.Object.Imports[i].Kind; kind == object.Static || kind == object.Require {
				visit(l.target(m, uint32(i)))
				for _, match := range m.Targets[i].Matches {
					visit(l.modules[match.Module.Index])
				}
			}
		}
	})
	return slices.DeleteFunc(order, func(m *module) bool { return !isMember[m] })
}

// groupSheets decides the CSS files, and which of them each loadable needs.
func (l *layout) groupSheets() {
	if !slices.ContainsFunc(l.modules, func(m *module) bool { return m.Object.Kind == object.CSS }) {
		return
	}
	// A sheet's neighbour is the same in every order, or nil.
	before, after := map[*module]*module{}, map[*module]*module{}
	meet := func(neighbours map[*module]*module, m, next *module) {
		if known, seen := neighbours[m]; seen && known != next {
			next = nil
		}
		neighbours[m] = next
	}
	orders := map[*loadable][]*module{}
	for _, c := range l.written {
		if c.loader == nil {
			continue
		}
		orders[c.loader] = l.stylesOf(c.loader)
		var last *module
		for _, m := range append(orders[c.loader], nil) {
			meet(before, m, last)
			meet(after, last, m)
			last = m
		}
	}

	sheetOf := map[*module]*sheet{}
	l.sheetsOf = map[*loadable][]*sheet{}
	for _, from := range l.loadables {
		for _, m := range orders[from] {
			last := before[m]
			continues := last != nil && after[last] == m && l.chunkOf[last.id] == l.chunkOf[m.id]
			if sheetOf[m] == nil {
				if sheetOf[m] = sheetOf[last]; !continues {
					sheetOf[m] = &sheet{}
					l.sheets = append(l.sheets, sheetOf[m])
				}
				sheetOf[m].modules = append(sheetOf[m].modules, m)
			}
			if s := sheetOf[m]; !continues {
				s.isLazy = s.isLazy || !from.root().isEntry && l.opts.Platform == "browser"
				l.sheetsOf[from] = append(l.sheetsOf[from], s)
			}
		}
	}
}

// dropBareChunks leaves out the shared chunks that hold style sheets and no code.
func (l *layout) dropBareChunks() {
	bare := map[*chunk]bool{}
	for _, c := range l.written {
		bare[c] = c.loader == nil && len(c.modules) > 0 && !slices.ContainsFunc(c.modules, func(m *module) bool {
			return m.Object.Kind != object.CSS || l.lazy[m.id] || len(l.defined[m]) > 0 || l.codeSize(m) > 0
		})
	}
	isBare := func(c *chunk) bool { return bare[c] }
	l.written = slices.DeleteFunc(l.written, isBare)
	for _, from := range l.loadables {
		from.run = slices.DeleteFunc(from.run, isBare)
	}
}

// writeSheets names the CSS files, each after its chunk, and writes them.
func (l *layout) writeSheets() {
	for _, s := range l.sheets {
		if i := slices.IndexFunc(l.entries, func(entry *chunk) bool { return entry.isSheetEntry() && l.sheetsOf[entry.loader][0] == s }); i >= 0 {
			s.pattern = l.entries[i].pattern
		} else {
			template, name := l.nameTemplate(l.chunkOf[s.modules[0].id])
			s.pattern = l.files.reserve(template, name, ".css")
		}
		l.renderSheet(s)
	}
}

// isSheetEntry reports whether a chunk is an entry point that is a style sheet, and so has no script.
func (c *chunk) isSheetEntry() bool {
	return c.isEntry() && c.loader.root().module.Object.Kind == object.CSS
}
