package link

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

// root is where evaluation can start: an entry, or the target of an import().
type root struct {
	index   int
	module  *module // an ES module or an interop
	name    string
	isEntry bool
	ofPage  bool     // only HTML or new Worker() names it, so its file can have a hash
	exports []export // of an entry
	stars   []symbol // the objects whose every property an entry exports too
	view    symbol   // what import() gives
	named   bool     // by the user, not after its file
}

type rootKey struct {
	module *module
	view   symbol
}

// source returns the module whose file the root is.
func (r *root) source() *module { return cmp.Or(r.module.wraps, r.module) }

// page is an HTML entry.
type page struct {
	*module
	name string
}

// addEntries makes the roots of the entry points, and of the scripts and style sheets of pages.
func (s *shaker) addEntries(entries []options.Entry, modules []*graph.Module) {
	for i, entry := range entries {
		m := s.modules[modules[i].Index]
		name := EntryName(entry, m.Path)
		if entry.Name != "" && !isEntryName(name) {
			s.report(diag.Errorf(diag.Location{}, "%q cannot name an entry", name).
				WithHint("Use a relative path, of which no piece starts with _ or a dot: go:embed would skip it."))
		}
		switch m.Object.Kind {
		case object.HTML:
			s.pages = append(s.pages, page{m, name})
		case object.Asset:
			s.report(diag.Errorf(diag.Location{File: m.Path}, "this kind of file cannot be an entry point").
				WithHint("Name JavaScript, TypeScript, CSS or HTML, or set a loader for its extension."))
		default:
			s.addEntry(m, name).named = entry.Name != ""
		}
	}
	for _, page := range s.pages {
		for i, record := range page.Object.Imports {
			if to := s.target(page.module, uint32(i)); record.Kind == object.Entry && to != nil && to.form != external && s.entryOf(to) == nil {
				s.addEntry(to, page.name).ofPage = true
			}
		}
	}
}

func isEntryName(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsAny(name, `\:`) && !strings.Contains("/"+name, "/_") && !strings.Contains("/"+name, "/.")
}

// EntryName is an entry's given name, or else its file's without the extension. go:embed skips names that start with _ or a dot.
func EntryName(entry options.Entry, file string) string {
	return cmp.Or(entry.Name, strings.TrimLeft(strings.TrimSuffix(path.Base(file), path.Ext(file)), "_."), "entry")
}

func (s *shaker) entryOf(m *module) *root {
	if i := slices.IndexFunc(s.roots, func(r *root) bool { return r.isEntry && r.source() == m }); i >= 0 {
		return s.roots[i]
	}
	return nil
}

func (s *shaker) addEntry(m *module, name string) *root {
	r := s.newRoot(s.asESM(m), name)
	r.isEntry = true
	wrapped := s.opts.Format == "iife" && s.opts.GlobalName == ""
	switch {
	case wrapped || s.opts.PreserveEntrySignatures == "false" || m.Object.Kind == object.CSS:
	case m.form == commonJS && s.opts.Format != "esm":
		r.exports = []export{{"default", s.exportOf(r.module, "default", true)}}
	default:
		r.exports = s.exportsOf(r.module)
		for _, source := range s.starsOf(r.module).dynamic {
			if source.form == interop && s.opts.Format != "esm" {
				r.stars = append(r.stars, s.generate(source, exportsValue, ""))
				s.useTarget(target{symbol: r.stars[len(r.stars)-1]}, cause{root: r})
			}
		}
	}
	for _, export := range r.exports {
		s.useTarget(export.target, cause{root: r})
	}
	return r
}

func (s *shaker) newRoot(m *module, name string) *root {
	r := &root{index: len(s.roots), module: m, name: name}
	s.roots = append(s.roots, r)
	s.include(m, cause{root: r})
	return r
}

// dynamicRoot returns the root for an import() in a module, which it makes if there is none yet.
func (s *shaker) dynamicRoot(importer *module, index uint32, to *module) *root {
	m := s.asESM(to)
	view := s.namespaceOf(m, importer.has(object.NodeESM) || importer.form == commonJS && !importer.has(object.TypeScript))
	if s.readMembers[m] != nil {
		view = s.generate(m, partialObject, "")
	}
	r := s.dynamic[rootKey{m, view}]
	if r == nil {
		r = s.newRoot(m, m.stem())
		r.view, s.dynamic[rootKey{m, view}] = view, r
		s.keep(view, cause{root: r})
		s.readExports(view, "", cause{root: r})
	}
	record := &importer.Object.Imports[index]
	if name := importer.Object.Text(record.ChunkName); name != "" && !r.named {
		r.name, r.named = requestedName(name, importer, index, to), true
	}
	if !slices.Contains(s.loads[importer], r) {
		s.loads[importer] = append(s.loads[importer], r)
	}
	return r
}

// findReadMembers lists, for each ES module, the only exports that import() of it can reach.
// A module is absent if some import() may reach any.
func (s *shaker) findReadMembers() {
	s.readMembers = map[*module]map[string]bool{}
	whole := map[*module]bool{}
	for _, m := range s.modules {
		for i := range m.Targets {
			record := &m.Object.Imports[i]
			if record.Kind != object.Dynamic {
				continue
			}
			for _, to := range s.targets(m, uint32(i)) {
				s.asESM(to)
				whole[to] = whole[to] || record.Flags&object.SomeMembers == 0 || to.form != esModule || len(s.starsOf(to).dynamic) > 0
				if s.readMembers[to] == nil {
					s.readMembers[to] = map[string]bool{}
				}
				for _, name := range m.Object.List(record.Members) {
					s.readMembers[to][name] = true
				}
			}
		}
	}
	for m, isWhole := range whole {
		// A then export is called with the namespace as this.
		if isWhole || s.exportOf(m, "then", true).outcome == found {
			delete(s.readMembers, m)
		}
	}
}
