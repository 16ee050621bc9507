package link

import (
	"slices"
	"strconv"
	"strings"

	"rules_jsld/toolchain/object"
)

// fetchers names the runtime's way to get a chunk, for each kind of chunk loading.
var fetchers = map[string]string{
	"import": "fetchByImport", "jsonp": "fetchByScript", "import-scripts": "fetchByImportScripts",
	"require": "fetchByRequire", "async-node": "fetchByReading",
}

// loadsChunks reports whether the runtime has a registry to keep.
func (l *layout) loadsChunks() bool {
	return l.linked && slices.ContainsFunc(l.written, func(c *chunk) bool { return !c.isEntry() && c != l.runtimeHome })
}

// placeRuntime shakes the runtime down to what the chunks use, and finds it a home.
func (l *layout) placeRuntime() {
	for _, c := range l.entries {
		if l.linked && len(c.loader.run) > 0 {
			if l.opts.Format == "esm" {
				c.addUse(l.helper("receive"))
			} else {
				c.addUse(l.helper("start"))
			}
		}
	}
	var users []*chunk
	var wanted []symbol
	for _, c := range l.written {
		for _, u := range c.uses {
			g := l.made(u.symbol)
			if l.owners[u.symbol] == l.runtime && (g == nil || g.kind == workerAddress || g.kind == hostValue && l.opts.Format != "esm") {
				if wanted = append(wanted, u.symbol); !slices.Contains(users, c) {
					users = append(users, c)
				}
			}
		}
	}
	if users == nil && !l.loadsChunks() {
		return
	}

	first := l.entries[0].loader
	switch {
	case l.linked && l.opts.RuntimeChunk == "shared":
	case l.loadsChunks():
		if len(l.entries) == 1 && len(first.run) == 0 {
			l.runtimeHome = first.chunk
		}
	case len(users) == 1:
		l.runtimeHome = users[0]
	case !l.linked && len(l.entries) == 1 && len(first.run) == 1 && len(first.run[0].deps) == 0:
		l.runtimeHome = first.run[0] // Everything runs after it.
	}
	if l.ownRuntime = l.runtimeHome == nil; l.ownRuntime {
		l.runtimeHome = l.newChunk("runtime")
		l.runtimeHome.outer, l.runtimeHome.inner, l.runtimeHome.strict = l.newBlock(), l.newBlock(), true
		l.written = append(l.written, l.runtimeHome)
	}
	if l.linked && (l.ownRuntime || l.loadsChunks()) {
		wanted = append(wanted, l.helper("registry"))
	}
	l.writeRuntime(wanted)
}

func (l *layout) writeRuntime(wanted []symbol) {
	o := l.runtime.Object
	for i := range o.Refs {
		if ref := &o.Refs[i]; ref.Kind == object.GlobalRef {
			l.bindings[l.runtime.firstRef+i] = binding{done: true}
			if code := l.runtimeImport(o.Path(ref, 0)); code != nil {
				l.bindings[l.runtime.firstRef+i] = codeBinding(code, 0)
			}
		}
	}
	l.shakingRuntime = true
	for _, s := range wanted {
		l.use(s, cause{})
	}
	l.drain()

	b := l.newBlock()
	l.writeParts(b, l.runtime)
	for _, s := range l.defined[l.runtime] {
		b.declare(s, l.made(s).value)
	}
	home := l.runtimeHome
	l.countUses(home, b.code)
	b.raw(home.outer.statements())
	home.outer = b
}

// rootURL is the URL of the output folder, as the file that it is written in finds it.
func (l *layout) rootURL() snippet {
	up := late(func(c *chunk) string { return quote("./" + strings.Repeat("../", strings.Count(c.path, "/"))) })
	return l.js("new URL(%,~%).href", up, l.scriptURL())
}

// runtimeImport returns what the link supplies for one of the runtime's LINK_ names.
func (l *layout) runtimeImport(name string) snippet {
	switch name {
	case "LINK_ROOT":
		if l.ownRuntime && l.linked {
			return l.js("%", l.temporary(l.runtimeHome, "root"))
		}
		return l.js("%", l.helper("rootURL"))
	case "LINK_OWN_ROOT":
		return l.rootURL()
	case "LINK_FETCH":
		fetch := l.js("%", l.helper(fetchers[l.opts.Loading()]))
		if l.opts.Platform == "browser" && slices.ContainsFunc(l.written, func(c *chunk) bool { return !c.isEntry() && c.sheet != nil }) {
			return l.js("%(%)", l.helper("withStyles"), fetch)
		}
		return fetch
	case "LINK_PRELOAD":
		return l.js("%", map[bool]string{true: `"modulepreload"`, false: `"preload"`}[l.opts.Loading() == "import"])
	case "LINK_REQUIRE":
		if !l.passesRequire() {
			return l.js("void 0")
		}
		return l.js("require")
	case "LINK_HOST_REQUIRE":
		return l.js("require")
	case "LINK_FILES":
		return l.table(l.tableName, func(f *File) string { return quote(escapePath(f.Path)) })
	case "LINK_INTEGRITY":
		return l.table(func(c *chunk) string { return quote(c.script.Integrity()) }, func(f *File) string { return quote(f.Integrity()) })
	case "LINK_PLANS":
		return l.table(l.planOf, nil)
	case "LINK_HINTS":
		return l.table(l.hintsOf, nil)
	}
	return nil
}

// passesRequire reports whether linked chunks get their require function from the entry.
func (l *layout) passesRequire() bool {
	return l.opts.Format != "esm" && (l.opts.Format != "iife" || l.opts.Platform == "node")
}

// table is an object with an entry for each chunk, and for its style sheet, for which there is a value.
func (l *layout) table(ofChunk func(*chunk) string, ofSheet func(*File) string) snippet {
	return l.js("{%}", late(func(*chunk) string {
		var entries []string
		for _, c := range l.written {
			if c == l.runtimeHome && l.ownRuntime || c.isEntry() && ofSheet != nil {
				continue
			}
			if value := ofChunk(c); value != "" {
				entries = append(entries, strconv.Itoa(c.id)+l.spaced(":~")+value)
			}
			if ofSheet != nil && c.sheet != nil {
				entries = append(entries, strconv.Itoa(c.sheetID)+l.spaced(":~")+ofSheet(c.sheet))
			}
		}
		return strings.Join(entries, l.spaced(",~"))
	}))
}

// isClassic reports whether chunks leave their factories in a global, under a key.
func (l *layout) isClassic() bool {
	return l.opts.Loading() == "jsonp" || l.opts.Loading() == "import-scripts"
}

func (l *layout) tableName(c *chunk) string {
	if l.isClassic() && !strings.Contains(c.pattern, "[hash]") {
		return quote(escapePath(c.path) + "#" + c.hash)
	}
	return quote(escapePath(c.path))
}

// planOf lists what loading a chunk takes, unless that is only the chunk.
func (l *layout) planOf(c *chunk) string {
	if c.loader == nil || c.isEntry() {
		return ""
	}
	var sheets, scripts []string
	for _, needed := range append(slices.Clone(c.loader.run), c) {
		if scripts = append(scripts, strconv.Itoa(needed.id)); needed.sheet != nil && l.opts.Platform == "browser" {
			sheets = append(sheets, strconv.Itoa(needed.sheetID))
		}
	}
	if len(sheets)+len(scripts) == 1 {
		return ""
	}
	return "[" + strings.Join(append(sheets, scripts...), ",") + "]"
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
