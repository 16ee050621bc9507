package link

import (
	"cmp"
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// content is a chunk's code, as the later passes fill it in.
type content struct {
	// Sloppy CommonJS must be outside the function that makes the ES modules strict.
	outer, inner *block
	sloppy       bool
	strict       bool
	outside      map[symbol]bool // declared in outer, and assigned in inner
	classic      *sloppyScript
	awaits       bool
	early        snippet  // in preserved CommonJS, the getters that come before any require()
	result       snippet  // what loading a linked chunk gives
	public       []export // what its file exports under given names
	mentions     []*chunk // those whose files it names

	scope
	output
}

// layout writes each chunk's statements.
type layout struct {
	*plan
	files      *fileSet
	written    []*chunk
	entries    []*chunk
	risky      map[symbol]bool // lazy variables that may be read in their dead zone
	viewed     map[symbol]bool // namespaces that import() hands over as objects
	held       []bool          // by symbol: it is used other than by calls from its own chunk
	hinted     bool
	ids        map[int]bool
	attributes map[*module]string

	sheets   []*sheet
	sheetsOf map[*loadable][]*sheet

	prioritised bool // some import() has a fetch priority
	runtimeHome *chunk
	ownRuntime  bool // the runtime is a chunk of its own
}

func layOut(p *plan, files *fileSet) *layout {
	l := &layout{plan: p, files: files, viewed: map[symbol]bool{}}
	p.loaded = nil
	for _, c := range p.chunks {
		if !p.isWritten(c) {
			continue
		}
		l.written = append(l.written, c)
		if c.isEntry() {
			l.entries = append(l.entries, c)
		}
	}
	l.dropBareChunks()
	l.reserveNames()
	l.groupSheets()
	l.writeSheets()
	l.guardDeadZones()
	l.bindRequests()
	if l.opts.Minify {
		l.findHeld()
	}
	for _, c := range l.written {
		l.exposeRoot(c)
	}
	for _, c := range l.written {
		l.writeChunk(c)
	}
	return l
}

func (c *chunk) isEntry() bool { return c.loader != nil && c.loader.root().isEntry }

// isModuleFile reports whether a chunk's file is an ES module, and so strict throughout.
func (p *plan) isModuleFile(c *chunk) bool {
	return p.opts.Format == "esm" || p.opts.Loading() == "import" && !c.isEntry()
}

func (l *layout) writeChunk(c *chunk) {
	c.outer, c.inner, c.outside = l.newBlock(), l.newBlock(), map[symbol]bool{}
	for _, m := range c.modules {
		c.strict = c.strict || m.form == esModule && m.Object.Kind == object.ESM
		c.sloppy = c.sloppy || m.form == commonJS && !m.has(object.Strict) && !l.isModuleFile(c)
	}
	c.strict = c.strict || !c.sloppy
	if c.sloppy && c.strict {
		l.declareOutside(c)
	}

	c.inner.raw(l.restoreNames(c.modules, esModule))
	l.hoistFunctions(c, c.inner, c.modules, esModule)
	for _, m := range c.modules {
		for _, s := range l.defined[m] {
			if value := l.definition(c, s); value != nil {
				l.define(c, s, value)
			}
		}
	}
	l.exportEarly(c)
	ahead := l.moveAhead(c)
	for _, m := range c.modules {
		if l.lazy[m.id] {
			l.writeLazy(c, m)
		} else if ahead[m] && m.form != commonJS {
			l.writeInline(c, m)
		}
	}
	for i, s := range c.steps {
		switch {
		case !s.call:
			l.writeInline(c, s.module)
			// Its importers would resume one turn after it finishes.
			if s.module.has(object.TopLevelAwait) && i+1 < len(c.steps) {
				c.inner.statement("await 0")
			}
			c.awaits = c.awaits || s.module.has(object.TopLevelAwait)
		case l.async[s.module.id] && i+1 == len(c.steps) && c.loader != nil:
			c.inner.statement("await %(%)", l.helper("evaluate"), l.start(s.module))
			c.awaits = true
		default:
			c.inner.statement("%()", l.start(s.module))
		}
	}
	l.exportLate(c)
}

func (l *layout) start(m *module) symbol { return l.generate(m, startFunction, "") }

// declareOutside declares in the sloppy scope what sloppy code needs of the strict one.
func (l *layout) declareOutside(c *chunk) {
	for _, m := range c.modules {
		if m.form != commonJS || m.has(object.Strict) {
			continue
		}
		l.eachLiveRef(m, func(_ *object.Ref, b *binding) {
			b.eachSymbol(func(s symbol) {
				owner := l.owners[s]
				isInside := owner.form != commonJS || owner.has(object.Strict) || l.made(s) != nil && l.made(s).kind != requireFunction
				if l.made(s) != nil && owner.id >= 0 && l.chunkOf[owner.id] == c && isInside && !c.outside[s] {
					c.outside[s] = true
					c.outer.declare(s, nil)
				}
			})
		})
	}
}

// define gives a generated symbol its value.
func (l *layout) define(c *chunk, s symbol, value snippet) {
	switch owner := l.owners[s]; {
	case l.isMadeOnUse(s):
		name := declaration(s) // The symbol itself is spelt with its parentheses.
		c.inner.raw(l.js("function %~{~return %.made~||~(%.made~=~%)~}\n", s, name, name, value))
	case c.outside[s]:
		c.inner.statement("%~=~%", s, value)
	case c.sloppy && owner.form == commonJS && !owner.has(object.Strict) && l.made(s).kind == requireFunction:
		c.outer.declare(s, value)
	default:
		c.inner.declare(s, value)
	}
}

// definition returns the value of a generated symbol that can be defined before any module runs, or nil.
func (l *layout) definition(c *chunk, s symbol) snippet {
	g := l.made(s)
	m := g.owner
	switch g.kind {
	case namespaceObject, partialObject:
		if len(l.starsOf(m).dynamic) == 0 {
			return l.view(s)
		}
	case requireFunction:
		if m.form == commonJS {
			return l.wrapCommonJS(c, m)
		}
		required := l.requiredValue(m)
		value := l.value(required)
		if _, hasDefault := m.Object.Export("default"); required.outcome != found && hasDefault && m.has(object.NodeESM) {
			value = l.js("%(%,~1)", l.helper("toCommonJS"), value)
		} else if required.outcome != found {
			value = l.js("%(%)", l.helper("toCommonJS"), value)
		}
		if l.lazy[m.id] {
			value = l.js("(%(),~%)", l.start(m), value)
		}
		return l.js("()~=>~%", value)
	case patternFunction:
		return g.value
	case moduleMeta:
		shared := l.js("import.meta")
		if l.opts.Format != "esm" {
			shared = l.js("%", l.generate(l.runtime, hostValue, "import_meta"))
		}
		return l.js("Object.assign(Object.create(null),~%)", shared)
	case assetAddress:
		if !l.movesFiles {
			return l.assetAddress(m)
		}
	}
	return nil
}

// view makes a namespace object, unless the chunk's own exports serve as one.
func (l *layout) view(s symbol) snippet {
	if !l.escapes[s] && !l.viewed[s] {
		return nil
	}
	var getters []snippet
	if l.made(s).kind == partialObject {
		for _, export := range l.viewExports(s) {
			getters = append(getters, l.js("get %()~{~return %~}", spell.Key(export.name), l.value(export.target)))
		}
		return l.js("{~__proto__:~null,~%~}", l.list(getters))
	}
	for _, export := range l.viewExports(s) {
		getters = append(getters, l.js("%:~()~=>~%", spell.Key(export.name), l.value(export.target)))
	}
	code := l.js("{~__proto__:~null,~%~}", l.list(getters))
	if sources := l.starSources(l.owners[s]); sources != nil {
		code = l.js("%(%,~[%])", l.helper("withStars"), code, l.list(l.unambiguous(l.owners[s], sources)))
	}
	return l.js("%(%)", l.helper("namespace"), code)
}

// unambiguous hides, in the objects that a barrel takes names from at run time, those that Node leaves out of it.
func (l *layout) unambiguous(barrel *module, sources []symbol) (views []snippet) {
	var hidden []string
	if barrel.has(object.NodeESM) && len(sources) > 0 {
		for name, providers := range l.starsOf(barrel).providers {
			if len(providers) > 1 && l.exportOf(barrel, name, true).outcome == ambiguous {
				hidden = append(hidden, spell.Quote(name))
			}
		}
	}
	slices.Sort(hidden)
	for _, source := range sources {
		view := snippet{{symbol: source}}
		if hidden != nil {
			view = l.js("%({},~%,~%)", l.helper("exportAll"), source, strings.Join(hidden, l.spaced(",~")))
		}
		views = append(views, view)
	}
	return views
}

func (p *program) symbols(list []symbol) snippet {
	items := make([]snippet, len(list))
	for i, s := range list {
		items[i] = snippet{{symbol: s}}
	}
	return p.list(items)
}

// label heads a module's code in output that people read.
func (l *layout) label(b *block, m *module) {
	if !l.opts.Minify && m.form != interop && (l.opts.Pathinfo || slices.Contains(l.liveParts[m.firstPart:m.firstPart+len(m.Object.Parts)], true)) {
		b.raw(snippet{{text: "\n// " + strings.Trim(spell.Quote(m.Path), `"`) + l.pathInfo(m) + "\n"}})
	}
}

// eachOwnValue visits the generated symbols that get their values when a module runs.
func (l *layout) eachOwnValue(m *module, visit func(symbol, snippet)) {
	if m.form == interop {
		exports := l.generate(m, exportsValue, "")
		if !l.isLive(exports) {
			exports = 0
		}
		visit(exports, l.requireCall(m.wraps, false))
	}
	// In order of name, so that the order of use elsewhere does not show in this chunk.
	defined := slices.SortedFunc(slices.Values(l.defined[m]), func(a, b symbol) int {
		return cmp.Or(int(l.made(a).kind)-int(l.made(b).kind), strings.Compare(l.made(a).key, l.made(b).key))
	})
	for _, s := range defined {
		if g := l.made(s); g.kind > exportsValue {
			visit(s, g.value)
		} else if g.kind == assetAddress && l.movesFiles {
			visit(s, l.assetAddress(m))
		} else if g.kind == namespaceObject && len(l.starsOf(m).dynamic) > 0 {
			if value := l.view(s); value != nil {
				visit(s, value)
			}
		}
	}
	l.pinImports(m, visit)
}

func (l *layout) writeInline(c *chunk, m *module) {
	b := c.inner
	l.label(b, m)
	l.eachOwnValue(m, func(s symbol, value snippet) {
		if s == 0 {
			b.statement("%", value)
		} else {
			l.define(c, s, value)
		}
	})
	l.writeParts(b, m)
}

func (l *layout) writeParts(b *block, m *module) {
	l.eachLivePart(m, func(i int32, part *object.Part) {
		if part.Kind != object.FunctionDecl || !l.opts.Minify || m == l.runtime {
			b.part(m, i)
			l.restoreClassName(b, m, part)
		}
	})
}

// restoreNames gives functions that had to be renamed their .name back, before anything can read it.
func (l *layout) restoreNames(modules []*module, of form) snippet {
	if l.opts.Minify && !l.opts.KeepNames {
		return nil
	}
	return snippet{{late: func(c *chunk) string {
		var code strings.Builder
		for _, m := range modules {
			l.eachLivePart(m, func(_ int32, part *object.Part) {
				if part.Kind == object.FunctionDecl && m.form == of {
					code.WriteString(l.nameFix(c, m.firstDeclared(part), ""))
				}
			})
		}
		return code.String()
	}}}
}

func (l *layout) restoreClassName(b *block, m *module, part *object.Part) {
	if part.Kind != object.ClassDecl || l.flags(m.firstDeclared(part))&object.NamesValue == 0 {
		return
	}
	if !slices.ContainsFunc(object.In(m.Object.Holes, part.Holes), func(h object.Hole) bool {
		ref := &m.Object.Refs[h.Ref]
		return ref.Kind == object.NameStatic && m.symbol(ref.Index) == m.firstDeclared(part)
	}) {
		b.raw(snippet{{late: func(c *chunk) string { return l.nameFix(c, m.firstDeclared(part), "") }}})
	}
}

// lostName returns the .name that a symbol gives its value in the source, if its name in the chunk is another.
func (l *layout) lostName(c *chunk, s symbol) string {
	name := l.nameOf(s)
	if l.flags(s)&object.Default != 0 {
		name = "default"
	}
	if l.flags(s)&object.NamesValue == 0 || l.owners[s] == l.runtime || c.nameOf(s) == name {
		return ""
	}
	return name
}

// nameFix is the statement that sets a lost name on a value, which by default is the symbol's.
func (l *layout) nameFix(c *chunk, s symbol, value string) string {
	name := l.lostName(c, s)
	if name == "" {
		return ""
	}
	return "Object.defineProperty(" + cmp.Or(value, c.nameOf(s)) + l.spaced(`,~"name",~{~value:~`) + spell.Quote(name) + l.spaced("~})") + l.terminator
}
