package link

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/parallel"
	"rules_jsld/toolchain/spell"
)

// scope is the top-level names of a chunk.
type scope struct {
	uses     []use
	useIndex map[symbol]int32
	pins     []pin

	offers    []symbol            // what other chunks use of it
	keys      map[symbol]string   // the name under which each is offered
	providers []*chunk            // the chunks whose symbols it uses
	taken     map[*chunk][]symbol // what it uses of each
	holders   []heldSymbols
	extended  int         // how many of its public exports are only offers
	hints     [2][]*chunk // to preload and to prefetch
	id        int         // in the runtime's registry
}

// use is how a chunk uses a symbol.
type use struct {
	symbol   symbol
	count    int32
	slots    uint32     // its minified name must not be among this many
	nested   [][]uint32 // nor its name among these inner ones
	name     string
	isMember bool
	text     string // what stands for it, if it comes from another chunk by other means than import
}

func (c *chunk) nameOf(s symbol) string { return c.uses[c.useIndex[s]].name }

// temporary returns a variable of one chunk.
func (l *layout) temporary(c *chunk, name string) symbol {
	s := l.generate(l.runtime, temporary, strconv.Itoa(c.index)+" "+name)
	l.made(s).name, l.made(s).home = spell.Variable(name), c
	return s
}

// homeOf returns the chunk that declares a symbol, or nil if each chunk that uses it does.
func (l *layout) homeOf(s symbol) *chunk {
	g := l.made(s)
	switch {
	case g != nil && g.kind == temporary:
		return g.home
	case g != nil && (g.kind >= externalExport || g.kind == hostValue && l.opts.Format == "esm"):
		return nil
	case l.owners[s] == l.runtime:
		return l.runtimeHome
	}
	return l.chunkOf[l.owners[s].id]
}

func (c *chunk) addUse(s symbol) *use {
	index, known := c.useIndex[s]
	if !known {
		if c.useIndex == nil {
			c.useIndex = map[symbol]int32{}
		}
		index = int32(len(c.uses))
		c.uses, c.useIndex[s] = append(c.uses, use{symbol: s}), index
	}
	c.uses[index].count++
	return &c.uses[index]
}

// countUses notes each symbol in some code. It changes nothing but the chunk.
func (l *layout) countUses(c *chunk, code snippet) {
	for i := range code {
		p := &code[i]
		if p.symbol != 0 {
			c.addUse(p.symbol)
		}
		if p.module == nil {
			continue
		}
		o := p.module.Object
		part := &o.Parts[p.part]
		nested := object.In(o.Numbers, part.Nested)
		add := func(s symbol) {
			u := c.addUse(s)
			u.slots = max(u.slots, part.Slots)
			if last := len(u.nested) - 1; len(nested) > 0 && (last < 0 || &u.nested[last][0] != &nested[0]) {
				u.nested = append(u.nested, nested)
			}
		}
		holes := object.In(o.Holes, part.Holes)
		for h := 0; h < len(holes); h++ {
			if ref := holes[h].Ref; ref != object.None {
				l.bindings[p.module.firstRef+int(ref)].eachSymbol(add)
				h += int(o.Refs[ref].Steps)
			}
		}
	}
}

// connect places the runtime, finds what each chunk takes from others, and wraps it as a file.
func (l *layout) connect() {
	parallel.Each(l.written, func(c *chunk) {
		declared := 0
		for _, m := range c.modules {
			l.eachLivePart(m, func(_ int32, part *object.Part) { declared += part.Declares.Len() })
			declared += len(l.defined[m])
		}
		c.uses, c.useIndex = slices.Grow(c.uses, declared*9/8), make(map[symbol]int32, declared)
		l.countUses(c, c.outer.code)
		l.countUses(c, c.inner.code)
		l.countUses(c, c.result)
		if c.classic != nil {
			l.countUses(c, slices.Concat(c.classic.bodies...))
		}
		for _, export := range c.public {
			c.addUse(export.symbol)
		}
		for _, pin := range c.pins {
			c.addUse(pin.symbol)
		}
	})
	l.placeRuntime()
	for _, c := range l.written {
		for _, u := range c.uses {
			l.take(c, u.symbol)
		}
	}
	l.assignIDs()
	for _, c := range l.written {
		l.assignKeys(c)
	}
	for _, c := range l.written {
		l.wrap(c)
	}
}

// take has the chunk that provides a symbol to another offer it.
func (l *layout) take(c *chunk, s symbol) {
	from := l.providerOf(c, s)
	if from == nil || from == c {
		return
	}
	if !slices.Contains(c.providers, from) {
		c.providers = append(c.providers, from)
	}
	if from.keys == nil {
		from.keys = map[symbol]string{}
	}
	if _, offered := from.keys[s]; !offered {
		if from.keys[s], from.offers = "", append(from.offers, s); from != l.homeOf(s) {
			from.addUse(s)
			l.take(from, s)
		}
	}
}

// assignKeys names a chunk's offers, in an order that an edit inside a function cannot change.
func (l *layout) assignKeys(c *chunk) {
	slices.SortFunc(c.offers, func(a, b symbol) int {
		kind := func(s symbol) (generatedKind, string) {
			if g := l.made(s); g != nil {
				return g.kind + 1, g.key
			}
			return 0, l.nameOf(s)
		}
		kindA, keyA := kind(a)
		kindB, keyB := kind(b)
		return cmp.Or(l.owners[a].id-l.owners[b].id, int(kindA)-int(kindB), strings.Compare(keyA, keyB), int(a-b))
	})
	taken := map[string]bool{"then": true, "__proto__": true, "__esModule": true}
	public := map[symbol]string{}
	for _, export := range c.public {
		taken[export.name], public[export.symbol] = true, export.name
	}
	number := 0
	for _, s := range c.offers {
		if name, ok := public[s]; ok && !l.linked {
			c.keys[s] = name
			continue
		}
		// A helper's key is fixed, so that one chunk starting to use it renames nothing in the others.
		if l.linked && l.opts.Minify && l.owners[s] == l.runtime && l.made(s) == nil {
			c.keys[s] = strconv.Itoa(int(s - l.runtime.firstSymbol))
			continue
		}
		base := l.exportedName(s)
		name := base
		for suffix := 2; taken[name] || name == base && l.opts.Minify && !l.opts.PreserveModules; suffix++ {
			if name = base + strconv.Itoa(suffix); l.opts.Minify && !l.opts.PreserveModules {
				name, base = object.ShortName(number), ""
				number++
			}
		}
		taken[name], c.keys[s] = true, name
		if !l.linked {
			c.public = append(c.public, export{name, target{symbol: s}})
			c.extended++
		}
	}
}

// exportedName is what a symbol's own module calls it, if modules are preserved.
func (l *layout) exportedName(s symbol) string {
	if m := l.owners[s]; l.opts.PreserveModules && m.form == esModule {
		for _, export := range m.Object.Exports {
			if m.symbol(export.Symbol) == s {
				return m.Object.Text(export.Name)
			}
		}
	}
	return l.nameOf(s)
}

// assignIDs numbers linked chunks by a hash of what they are, so that a new chunk renumbers no other.
func (l *layout) assignIDs() {
	l.ids = map[int]bool{}
	for _, c := range l.written {
		identity := c.name
		if c.loader != nil {
			identity = c.loader.root().module.Path
		} else if len(c.modules) > 0 && !c.manual {
			identity = c.modules[len(c.modules)-1].Path
		}
		c.id = l.newID(identity)
	}
	for _, s := range l.sheets {
		s.id = l.newID(s.modules[0].Path + ".css")
	}
}

func (l *layout) newID(identity string) int {
	limit := 1000
	for limit < 20*len(l.written) {
		limit *= 10
	}
	id := int(xxh3.HashString(identity) % uint64(limit))
	for l.ids[id] {
		id++
	}
	l.ids[id] = true
	return id
}
