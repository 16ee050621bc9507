package devlink

import (
	"html"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/resolve"
	"rules_jsld/toolchain/spell"
)

// Reserved is the folder, under the base, of the files that a production bundle does not have.
const Reserved = "@jsld/"

// Site is the outcome of one link. Its names are URL paths under the base. It never changes.
type Site struct {
	Scripts map[string]*Script
	Files   map[string][]byte // pages, style sheets and copied files
	Home    []byte            // the first HTML entry, or else a page that loads every entry
	HasPage bool              // Home is an entry

	sheets map[string]string // the hash of each style sheet that is a file, by URL
	byHash func() map[string]*module
}

// SourceMap returns the map of the module with a hash, or nil.
func (s *Site) SourceMap(hash string) []byte {
	m := s.byHash()[hash]
	if m == nil {
		return nil
	}
	return rooted(m.splice(true).Map())
}

// URL spells the path of a name under a base.
func URL(base, name string) string { return "/" + spell.URLPath(strings.TrimPrefix(base+name, "/")) }

func workerName(file string) string { return hiddenName("workers", file) + ".js" }

// hiddenName gives a source file a URL. Its path cannot be one, since it may start with "..".
func hiddenName(folder, file string) string {
	return Reserved + folder + "/" + spell.Hash([]byte(file)) + "/" + path.Base(file)
}

// assembler puts a site together from linked units.
type assembler struct {
	*Linker
	*Site
}

func (l *Linker) assemble() *Site {
	a := assembler{l, &Site{Scripts: map[string]*Script{}, Files: map[string][]byte{}, sheets: map[string]string{}}}
	for worker, u := range l.units {
		if worker != "" {
			a.addScript(workerName(worker), u, u.entries[0]).isWorker = true
		}
	}
	main, home := l.units[""], ""
	for i, m := range main.entries {
		switch name := link.EntryName(l.Entries[i], m.Path); m.Object.Kind {
		case object.HTML:
			if a.Files[name+".html"] = a.page(main, m); !a.HasPage {
				a.Home, a.HasPage = a.Files[name+".html"], true
			}
		case object.CSS:
			home += `<link rel="stylesheet" ` + a.addSheet(name+".css", main.modules[m.Index]) + ">\n"
		default:
			script := a.addScript(name+".js", main, m)
			script.global = strings.ReplaceAll(l.Options.GlobalName, "[name]", name)
			if l.Options.Format == "esm" {
				script.exports = main.Exports(m)
			}
			// A page may link to the sheet that production has. Here the script brings its own styles.
			if a.Files[name+".css"] == nil {
				a.Files[name+".css"] = []byte{}
			}
			home += "<script " + a.scriptAttributes(name+".js") + "></script>\n"
		}
	}
	if !a.HasPage {
		a.Home = []byte(a.withListener("<!doctype html>\n<meta charset=\"utf-8\">\n<div id=\"root\"></div>\n"+home, ""))
	}
	for _, script := range a.Scripts {
		script.seal(a.Site)
	}
	a.byHash = sync.OnceValue(a.Site.indexModules)
	return a.Site
}

func (s *Site) indexModules() map[string]*module {
	index := map[string]*module{}
	for _, script := range s.Scripts {
		for _, m := range script.modules {
			index[m.hash] = m
		}
	}
	return index
}

// addScript adds the script that holds all that a module can reach, and runs it.
func (a assembler) addScript(name string, u *unit, entry *graph.Module) *Script {
	s := &Script{base: a.url(""), name: name, entry: idOf(entry), modules: []*module{u.helpers}}
	seen := make([]bool, len(u.modules))
	var reached []*graph.Module
	reach := func(m *graph.Module) {
		if m != nil && !seen[m.Index] && u.modules[m.Index] != nil {
			seen[m.Index], reached = true, append(reached, m)
		}
	}
	if reach(entry); u.refresh != nil {
		reach(u.refresh)
		s.refresh = idOf(u.refresh)
	}
	for i := 0; i < len(reached); i++ {
		m := reached[i]
		s.modules, s.workers = append(s.modules, u.modules[m.Index]), append(s.workers, workersOf(m)...)
		maps.Copy(a.Files, u.modules[m.Index].files)
		for j := range m.Targets {
			if kind := m.Object.Imports[j].Kind; kind != object.URL && kind != object.StyleImport {
				reach(m.Targets[j].Module)
			}
			for _, match := range m.Targets[j].Matches {
				reach(match.Module)
			}
		}
	}
	a.Scripts[name] = s
	return s
}

func (a assembler) scriptAttributes(name string) string {
	kind := "defer"
	if a.Options.Format == "esm" {
		kind = `type="module"`
	}
	return kind + ` src="` + html.EscapeString(a.url(name)) + `"`
}

// addSheet adds a style sheet that a page links to, and returns the link's attribute.
func (a assembler) addSheet(name string, m *module) string {
	a.Files[name], a.sheets[a.url(name)] = m.style, m.hash
	maps.Copy(a.Files, m.files)
	return `href="` + html.EscapeString(a.url(name)) + `"`
}

// page writes an HTML entry.
func (a assembler) page(u *unit, m *graph.Module) []byte {
	var named copies
	s := link.NewSplicer(false)
	s.Part(m, 0, func(index uint32, _ int) string {
		ref := &m.Object.Refs[index]
		record, to := &m.Object.Imports[ref.Index], m.Targets[ref.Index].Module
		switch url := html.EscapeString(m.Object.Text(record.Specifier)); {
		case record.Kind == object.URL:
			return html.EscapeString(u.markupURL(&named, m, ref.Index))
		case ref.Role == object.Declare:
			return ""
		case (to == nil || to.Kind != resolve.File) && record.Flags&object.ModuleScript != 0:
			return `type="module" src="` + url + `"`
		case to == nil || to.Kind != resolve.File:
			return `href="` + url + `"`
		case to.Object.Kind == object.CSS:
			return a.addSheet(hiddenName("sheets", to.Path), u.modules[to.Index])
		}
		name := hiddenName("scripts", to.Path) + ".js"
		a.addScript(name, u, to)
		return a.scriptAttributes(name)
	})
	maps.Copy(a.Files, named.files)
	return []byte(a.withListener(string(s.Code()), m.Path))
}

// withListener adds to a page a script without modules, which reloads it when its text changes.
func (a assembler) withListener(page, file string) string {
	name := hiddenName("pages", file+".js")
	a.Scripts[name] = &Script{base: a.url(""), name: name, fixed: spell.Hash([]byte(page))}
	return page + `<script defer src="` + html.EscapeString(a.url(name)) + "\"></script>\n"
}

// workersFrom lists the scripts of the workers that a script can start, and of those that they can.
func (s *Site) workersFrom(script *Script) []*Script {
	list := []*Script{script}
	for i := 0; i < len(list); i++ {
		for _, worker := range list[i].workers {
			if next := s.Scripts[workerName(worker)]; !slices.Contains(list, next) {
				list = append(list, next)
			}
		}
	}
	return list[1:]
}
