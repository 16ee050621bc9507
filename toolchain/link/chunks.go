package link

import (
	"cmp"
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
)

// chunk is the modules of one output file.
type chunk struct {
	index     int
	name      string
	loader    *loadable // if it is the chunk that a root starts from
	modules   []*module // by id
	steps     []step    // what happens when it runs
	deps      []*chunk  // the chunks whose modules its own need
	cycle     int
	manual    bool
	users     []*loadable
	externals []placedExternal // those that it must import in this order, whether or not it uses them

	content
}

// step evaluates a module: in place, or if it is lazy by calling its start function.
type step struct {
	module *module
	call   bool
}

// loadable is what is loaded in one go: a root, or the roots that share a chunk name.
type loadable struct {
	roots   []*root
	members []*module // all that it needs
	order   []*module // those that it evaluates, as the specification orders them
	entries []*loadable
	chunk   *chunk
	run     []*chunk // the others that it loads, in the order that they run
	// In its group, or in the entry's own file, each root is started by a call when it is imported.
	onDemand bool
	has      []bool // for an entry: its members, by id
}

func (l *loadable) root() *root { return l.roots[0] }

// plan assigns modules to chunks, and decides how each is evaluated.
type plan struct {
	*dependencies
	loadables  []*loadable
	loadableOf []*loadable // by root
	chunks     []*chunk
	chunkOf    []*chunk // by module
	lazy       []bool   // by module: it runs when its start function is called
	async      []bool   // by module: it is lazy, and awaits or needs one that does
	linked     bool     // chunks meet through the runtime's registry, and not by import

	ordersExternals bool // some are imported by statements, which run first

	lazyBecause   map[*module]string
	deferredNeeds map[*module]bool   // all that it needs is lazy too
	loaded        map[*loadable]bool // some import() fetches it

	firstImporter []*module // by module, in the last written order
	marks         []int     // by module, for searches
	stamp         int
}

func makePlan(d *dependencies) *plan {
	count := len(d.modules)
	p := &plan{dependencies: d, chunkOf: make([]*chunk, count), lazy: make([]bool, count), async: make([]bool, count), marks: make([]int, count), firstImporter: make([]*module, count)}
	p.lazyBecause, p.deferredNeeds = map[*module]string{}, map[*module]bool{}
	p.ordersExternals = p.opts.Format == "esm" && slices.ContainsFunc(p.modules, func(m *module) bool { return m.form == external && p.hasOrder(m) })
	p.groupRoots()
	for _, l := range p.loadables {
		p.findMembers(l)
	}
	p.findEntries()
	if p.opts.PreserveModules {
		p.preserveModules()
		return p
	}
	p.assignManualChunks()
	p.assignChunks()
	p.linkChunks()
	p.mergeSmallChunks()
	p.chooseLinking()
	p.orderEvaluation()
	p.orderExternals()
	if !p.linked {
		p.freeEntries()
	}
	for _, l := range p.loadables {
		p.placeExternals(l)
	}
	return p
}

func (p *plan) groupRoots() {
	named := map[string]*loadable{}
	for _, r := range p.roots {
		l := named[r.name]
		if l == nil || !r.named || r.isEntry || p.opts.PreserveModules {
			l = &loadable{}
			p.loadables = append(p.loadables, l)
		}
		if r.named && !r.isEntry {
			named[r.name] = l
		}
		l.roots, p.loadableOf = append(l.roots, r), append(p.loadableOf, l)
		l.onDemand = len(l.roots) > 1 || !r.isEntry && p.opts.InlineDynamicImports
	}
}

// search lists the modules that edges lead to from some, each after those that it leads to.
func (p *plan) search(from []*module, edges func(m *module, visit func(*module))) (list []*module) {
	p.stamp++
	var visit func(*module)
	visit = func(m *module) {
		if m != nil && p.marks[m.id] != p.stamp {
			p.marks[m.id] = p.stamp
			edges(m, visit)
			list = append(list, m)
		}
	}
	for _, m := range from {
		visit(m)
	}
	return list
}

func (p *plan) followNeeds(staticOnly bool) func(*module, func(*module)) {
	return func(m *module, visit func(*module)) {
		for _, n := range p.needs[m.id] {
			if n.module.form != external && (n.static || !staticOnly) {
				visit(n.module)
			}
		}
	}
}

func (p *plan) findMembers(l *loadable) {
	var starts []*module
	for _, r := range l.roots {
		starts = append(starts, r.module)
	}
	l.members = p.search(starts, p.followNeeds(false))
	if l.onDemand {
		return
	}
	written := p.writtenOrder(l)
	p.search(starts, p.followNeeds(true))
	l.order = slices.DeleteFunc(written, func(m *module) bool { return p.marks[m.id] != p.stamp })
	keepFirstOrder(l.order)
}

// writtenOrder is the order of evaluation by the imports as written, of which shaking may have left no trace.
func (p *plan) writtenOrder(l *loadable) []*module {
	return p.search([]*module{l.root().module}, func(m *module, visit func(*module)) {
		for _, imported := range m.imports {
			if imported != nil && p.marks[imported.id] != p.stamp {
				p.firstImporter[imported.id] = m
			}
			visit(imported)
		}
	})
}

// findEntries lists for each loadable the entries from which it can be imported.
func (p *plan) findEntries() {
	for _, entry := range p.loadables {
		if !entry.root().isEntry {
			break
		}
		entry.has = make([]bool, len(p.modules))
		for _, m := range entry.members {
			entry.has[m.id] = true
		}
		for queue := []*loadable{entry}; len(queue) > 0; queue = queue[1:] {
			for _, m := range queue[0].members {
				for _, r := range p.loads[m] {
					if l := p.loadableOf[r.index]; len(l.entries) == 0 || l.entries[len(l.entries)-1] != entry {
						l.entries, queue = append(l.entries, entry), append(queue, l)
					}
				}
			}
		}
	}
}

// preloaded reports whether a module is sure to be there before l is imported.
func (l *loadable) preloaded(m *module) bool {
	return len(l.entries) > 0 && !slices.ContainsFunc(l.entries, func(entry *loadable) bool { return !entry.has[m.id] })
}

func (p *plan) newChunk(name string) *chunk {
	c := &chunk{index: len(p.chunks), name: name}
	p.chunks = append(p.chunks, c)
	return c
}

// assignChunks puts the modules that the same loadables need in one chunk.
func (p *plan) assignChunks() {
	// A set of loadables is a path in a tree, which each loadable in turn extends.
	type set struct {
		parent *set
		last   *loadable
		child  *set
		chunk  *chunk
	}
	empty := &set{}
	sets := make([]*set, len(p.modules))
	for _, l := range p.loadables {
		owner := l
		if l.onDemand && p.opts.InlineDynamicImports {
			owner = p.loadables[0]
		} else {
			l.chunk = p.newChunk(l.root().name)
			l.chunk.loader = l
			empty.child = &set{parent: empty, last: l, chunk: l.chunk}
		}
		for _, m := range l.members {
			from := cmp.Or(sets[m.id], empty)
			if l.preloaded(m) || from.last == owner {
				continue
			}
			if from.child == nil || from.child.last != owner {
				from.child = &set{parent: from, last: owner}
			}
			sets[m.id] = from.child
		}
	}
	for _, m := range p.modules {
		s := sets[m.id]
		if s == nil {
			continue
		}
		if p.chunkOf[m.id] == nil {
			if s.chunk == nil {
				s.chunk = p.newChunk("")
				for at := s; at != empty; at = at.parent {
					s.chunk.users = append(s.chunk.users, at.last)
				}
			}
			p.chunkOf[m.id] = s.chunk
		}
		c := p.chunkOf[m.id]
		c.modules = append(c.modules, m)
	}
	for _, c := range p.chunks {
		if c.name == "" {
			c.name = c.modules[len(c.modules)-1].stem()
		}
	}
}

// linkChunks finds which chunks need which.
func (p *plan) linkChunks() {
	seen := make([]*chunk, len(p.chunks))
	for _, c := range p.chunks {
		c.deps = c.deps[:0]
		add := func(m *module) {
			if dep := p.chunkOf[m.id]; dep != nil && dep != c && seen[dep.index] != c {
				seen[dep.index], c.deps = c, append(c.deps, dep)
			}
		}
		for _, m := range c.modules {
			for _, n := range p.needs[m.id] {
				add(n.module)
			}
		}
		if c.loader != nil {
			for _, r := range c.loader.roots {
				add(r.module)
			}
		} else {
			for _, s := range c.steps {
				add(s.module)
			}
		}
	}
	groups := components(len(p.chunks), func(index int, visit func(int)) {
		for _, dep := range p.chunks[index].deps {
			visit(dep.index)
		}
	})
	for i, c := range p.chunks {
		c.cycle = groups[i]
	}
}

// inPlace reports whether an import() in a module needs to load nothing.
func (p *plan) inPlace(importer *module, r *root) bool {
	awaits := r.module.has(object.TopLevelAwait) && !p.lazy[r.module.id]
	return p.opts.InlineDynamicImports || p.chunkOf[importer.id] == p.chunkOf[r.module.id] && !awaits && !p.opts.PreserveModules
}

// chooseLinking decides how chunks refer to each other. Plain imports are the simplest, but they
// put one chunk's hash in another's text, and can do nothing that the host does not.
func (p *plan) chooseLinking() {
	opts := p.opts
	if p.linked = opts.Format != "esm" || opts.RuntimeChunk == "shared"; p.linked {
		return
	}
	// Only plain imports can put an external in its place, or keep a borrowed export live, and those
	// matter more than stable hashes.
	hashed := strings.Contains(chunkTemplate(opts), "[hash]") &&
		!slices.ContainsFunc(p.loadables, func(l *loadable) bool {
			return p.lateExternals(l) != nil || slices.ContainsFunc(l.root().exports, func(e export) bool {
				return p.flags(e.symbol)&object.Assigned != 0 && p.chunkOf[p.owners[e.symbol].id] != l.chunk
			})
		})
	steered := opts.Integrity || opts.PublicPath != "auto" || opts.Crossorigin != "none" || p.movesFiles
	for _, c := range p.chunks {
		if c.loader != nil && c.loader.root().isEntry || len(c.modules) == 0 {
			continue
		}
		isLazy := c.loader != nil || slices.ContainsFunc(c.users, func(l *loadable) bool { return !l.root().isEntry })
		inBrowser := isLazy && opts.Platform == "browser" &&
			(steered || slices.ContainsFunc(c.modules, func(m *module) bool { return m.Object.Kind == object.CSS }))
		// A page has to await a classic script, which would let a native chunk's siblings run first.
		inBrowser = inBrowser || opts.Platform == "browser" && slices.ContainsFunc(c.modules, p.isSetAside)
		p.linked = p.linked || inBrowser || hashed && (isLazy || len(c.deps) > 0)
	}
	p.eachDynamicImport(func(_ *module, record *object.Import, _ *root) {
		p.linked = p.linked || opts.Platform == "browser" && record.Flags&hintFlags != 0
	})
}

const hintFlags = object.Prefetch | object.Preload | object.HighPriority | object.LowPriority

// eachDynamicImport visits the live import() calls that load a chunk.
func (p *plan) eachDynamicImport(visit func(*module, *object.Import, *root)) {
	for _, m := range p.modules {
		if p.loads[m] == nil || p.chunkOf[m.id] == nil {
			continue
		}
		p.eachLiveRef(m, func(ref *object.Ref, _ *binding) {
			if ref.Kind != object.ImportRef || m.Object.Imports[ref.Index].Kind != object.Dynamic {
				return
			}
			for _, to := range p.targets(m, ref.Index) {
				if to.form == external {
					continue
				}
				if r := p.dynamicRoot(m, ref.Index, to); !p.inPlace(m, r) {
					visit(m, &m.Object.Imports[ref.Index], r)
				}
			}
		})
	}
}
