package link

import (
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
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
			if l.opts.Format == "esm" || l.readsDisk() {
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
	case len(users) == 1 && (users[0].cycle == 0 || l.linked):
		l.runtimeHome = users[0]
	case !l.linked && len(l.entries) == 1 && len(first.run) == 1 && len(first.run[0].deps) == 0:
		l.runtimeHome = first.run[0] // Everything runs after it.
	}
	if l.ownRuntime = l.runtimeHome == nil; l.ownRuntime {
		l.runtimeHome = l.newChunk("runtime")
		l.runtimeHome.outer, l.runtimeHome.inner, l.runtimeHome.strict = l.newBlock(), l.newBlock(), true
		l.written = append(l.written, l.runtimeHome)
		l.nameRuntime()
	}
	if l.linked && (l.ownRuntime || l.loadsChunks()) {
		wanted = append(wanted, l.helper("registry"))
	}
	if l.queuesEntries() {
		wanted = append(wanted, l.helper("serveEntries"), l.helper("nearbyURL"))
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
		if l.made(s).kind != temporary {
			b.declare(s, l.made(s).value)
		}
	}
	home := l.runtimeHome
	l.countUses(home, b.code)
	b.raw(home.outer.statements())
	home.outer = b
}

// folderURL is the URL of the output folder, as the file that it is written in finds it.
func (l *layout) folderURL() snippet {
	up := late(func(c *chunk) string { return spell.Quote("./" + strings.Repeat("../", strings.Count(c.pattern, "/"))) })
	return l.js("new URL(%,~%).href", up, l.scriptURL())
}

// ownRoot is what a runtime that is part of another file resolves names against.
func (l *layout) ownRoot() snippet {
	switch {
	case l.queuesEntries() && l.opts.Loading() == "import-scripts":
		return l.js("self[%].folder", l.queueKey(nil)) // An imported script cannot find its own URL.
	case strings.Contains(l.runtimeHome.pattern, "/"):
		return l.folderURL()
	case l.opts.Format != "esm" && l.opts.Loading() == "jsonp":
		return l.js("%", l.helper("runningScript"))
	}
	return l.scriptURL()
}

// readsDisk reports whether chunks are CommonJS files, which require() can load.
func (l *layout) readsDisk() bool {
	return l.opts.Loading() == "require" || l.opts.Loading() == "async-node"
}

// isSteered reports whether the tags that load chunks need more than a URL.
func (l *layout) isSteered() bool {
	return l.opts.Platform == "browser" && (l.opts.Integrity || l.opts.Crossorigin != "none" || l.movesFiles || l.prioritised)
}

// finder is the runtime's function from a file's name to its URL.
func (l *layout) finder(isPublic bool) symbol {
	if isPublic && (l.opts.PublicPath != "auto" || l.movesFiles) {
		return l.helper("publicURL")
	}
	return l.helper("nearbyURL")
}

func (l *layout) scriptFetcher() symbol {
	if l.opts.Loading() == "import" && l.isSteered() {
		return l.helper("fetchByPreload")
	}
	return l.helper(fetchers[l.opts.Loading()])
}

// runtimeImport returns what the link supplies for one of the runtime's LINK_ names.
func (l *layout) runtimeImport(name string) snippet {
	switch name {
	case "LINK_ROOT":
		if l.embedsRuntime() {
			return l.js("%", l.temporary(l.runtimeHome, "root"))
		} else if root := l.ownRoot(); len(root) == 1 && root[0].symbol != 0 {
			return root
		}
		return l.js("%", l.helper("rootURL"))
	case "LINK_OWN_ROOT":
		return l.ownRoot()
	case "LINK_URL":
		return l.js("%", l.finder(l.opts.Platform == "browser" && !l.readsDisk()))
	case "LINK_FETCH":
		if slices.ContainsFunc(l.sheets, func(s *sheet) bool { return s.isLazy }) {
			return l.js("%", l.helper("fetchWithStyles"))
		}
		return l.js("%", l.scriptFetcher())
	case "LINK_FETCH_SCRIPT":
		return l.js("%", l.scriptFetcher())
	case "LINK_AT_HAND":
		switch l.opts.Loading() {
		case "jsonp":
			return l.js("%", l.helper("arrivedInTurn"))
		case "import-scripts":
			return l.js("%", l.helper("importScript"))
		}
		return l.js("(()~=>~{})")
	case "LINK_TAG":
		if l.isSteered() {
			return l.js("%", l.helper("addSteeredTag"))
		}
		return l.js("%", l.helper("addTag"))
	case "LINK_PRELOAD":
		if l.opts.Loading() == "import" {
			return l.js(`"modulepreload"`)
		}
		return l.js(`"preload"`)
	case "LINK_REQUIRE":
		return l.js("require")
	case "LINK_FILES":
		return l.fileTable(func(f *File) string { return spell.URLPath(f.Path) })
	case "LINK_INTEGRITY":
		return l.fileTable((*File).Integrity)
	case "LINK_KEYS":
		if strings.Contains(chunkTemplate(l.opts), "[hash]") {
			return l.js("%", l.helper("chunkFiles"))
		}
		return l.js("(%)", l.table(func(c *chunk) string {
			if c.isEntry() {
				return ""
			}
			return classicKey(c, c.hash)
		}, nil))
	case "LINK_PLANS":
		return l.table(l.planOf, nil)
	case "LINK_HINTS":
		return l.table(l.hintsOf, nil)
	}
	return nil
}

// isClassic reports whether chunks leave their factories in a global, under a key.
func (l *layout) isClassic() bool {
	return l.opts.Loading() == "jsonp" || l.opts.Loading() == "import-scripts"
}
