package link

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
)

// The options by which users shape chunks.

// manualPattern matches a path with * for any text, or everything in a package or folder of that name.
func manualPattern(pattern string) *regexp.Regexp {
	text := strings.ReplaceAll(regexp.QuoteMeta(path.Clean(pattern)), `\*`, ".*?")
	return regexp.MustCompile(`(?:^|(?:^|/)node_modules/)` + text + `(?:$|/)`)
}

// manualNamer returns a function from a path to the name of its manual chunk, if it has one. The
// pattern that reaches furthest into the path is the most particular, and then the longest.
func manualNamer(chunks map[string]string) func(string) string {
	patterns := slices.SortedFunc(maps.Keys(chunks), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	matchers := make([]*regexp.Regexp, len(patterns))
	for i, pattern := range patterns {
		matchers[i] = manualPattern(pattern)
	}
	return func(path string) (name string) {
		reach := 0
		for i, matcher := range matchers {
			if match := matcher.FindStringIndex(path); match != nil && match[1] > reach {
				name, reach = chunks[patterns[i]], match[1]
			}
		}
		return name
	}
}

// assignManualChunks puts the modules that match in their chunks, and with them what only they need.
func (p *plan) assignManualChunks() {
	if len(p.opts.ManualChunks) == 0 {
		return
	}
	nameFor, byName := manualNamer(p.opts.ManualChunks), map[string]*chunk{}
	var matched []*module
	for _, m := range p.modules {
		if name := nameFor(m.Path); name != "" && p.included[m.id] && m.form != external && m != p.runtime {
			if byName[name] == nil {
				byName[name] = p.newChunk(name)
				byName[name].manual = true
			}
			p.chunkOf[m.id], matched = byName[name], append(matched, m)
		}
	}
	// What they need comes along, so that a manual chunk never depends on an entry.
	for ; len(matched) > 0; matched = matched[1:] {
		for _, n := range p.needs[matched[0].id] {
			if p.chunkOf[n.module.id] == nil && n.module.form != external {
				p.chunkOf[n.module.id], matched = p.chunkOf[matched[0].id], append(matched, n.module)
			}
		}
	}
	for _, l := range p.loadables {
		for _, m := range l.members {
			if c := p.chunkOf[m.id]; c != nil && !slices.Contains(c.users, l) {
				c.users = append(c.users, l)
			}
		}
	}
}

// codeSize estimates how many bytes a module adds to its chunk.
func (s *shaker) codeSize(m *module) (size int) {
	s.eachLivePart(m, func(i int32, _ *object.Part) { size += partSize(m, i) })
	return size
}

// mergeSmallChunks moves each shared chunk that is under the minimum into another. The host must
// need nothing more for it, so merging adds no request to any load and makes no cycle.
func (p *plan) mergeSmallChunks() {
	if p.opts.MinChunkSize == 0 {
		return
	}
	sizes := map[*chunk]int{}
	var shared []*chunk
	for _, c := range p.chunks {
		// Style sheets would apply to pages that did not ask for them.
		if c.loader == nil && !c.manual && !slices.ContainsFunc(c.modules, func(m *module) bool { return m.Object.Kind == object.CSS }) {
			shared = append(shared, c)
			for _, m := range c.modules {
				sizes[c] += p.codeSize(m)
			}
		}
	}
	soleEntry := p.loadables[0].chunk
	if len(p.loadables) > 1 && p.loadables[1].root().isEntry {
		soleEntry = nil
	}
	for _, small := range shared {
		if sizes[small] >= p.opts.MinChunkSize {
			continue
		}
		var best *chunk
		bestWaste := 0
		for _, host := range shared {
			if host == small || len(host.modules) == 0 || !canMerge(small, host, soleEntry) {
				continue
			}
			// What loadables would fetch and not use.
			waste := sizes[small]*outside(host.users, small.users) + sizes[host]*outside(small.users, host.users)
			if (best == nil || waste < bestWaste) && (outside(small.users, host.users) == 0 || sizes[host] < p.opts.MinChunkSize) {
				best, bestWaste = host, waste
			}
		}
		if best != nil {
			sizes[best] += sizes[small]
			for _, l := range small.users {
				if !slices.Contains(best.users, l) {
					best.users = append(best.users, l)
				}
			}
			p.move(small.modules, best)
			p.linkChunks()
		}
	}
}

func outside(users, others []*loadable) (count int) {
	for _, l := range users {
		if !slices.Contains(others, l) {
			count++
		}
	}
	return count
}

// canMerge reports whether two chunks need the same others, and neither needs the other by way of a third.
func canMerge(a, b, soleEntry *chunk) bool {
	covers := func(host, guest *chunk) bool {
		needed := closure(host)
		return !slices.ContainsFunc(guest.deps, func(dep *chunk) bool {
			return dep != soleEntry && !slices.Contains(needed, dep) || dep != host && slices.Contains(closure(dep), host)
		})
	}
	return covers(b, a) && (outside(a.users, b.users) == 0 || covers(a, b)) &&
		!slices.ContainsFunc(b.deps, func(dep *chunk) bool { return dep != a && slices.Contains(closure(dep), a) })
}

// closure lists some chunks and all that they need, each after what it needs.
func closure(from ...*chunk) (list []*chunk) {
	seen := map[*chunk]bool{}
	var visit func(*chunk)
	visit = func(c *chunk) {
		if !seen[c] {
			seen[c] = true
			for _, dep := range c.deps {
				visit(dep)
			}
			list = append(list, c)
		}
	}
	for _, c := range from {
		visit(c)
	}
	return list
}

// move puts modules of one chunk in another.
func (p *plan) move(modules []*module, to *chunk) {
	if len(modules) == 0 {
		return
	}
	from := p.chunkOf[modules[0].id]
	for _, m := range modules {
		p.chunkOf[m.id] = to
	}
	to.modules = append(to.modules, modules...)
	slices.SortFunc(to.modules, byID)
	from.modules = slices.DeleteFunc(slices.Clone(from.modules), func(m *module) bool { return p.chunkOf[m.id] != from })
}

// moveAhead takes out of a chunk's steps the modules that can run before them all, and returns those
// with the inert ones. Where a module stands then depends on no effect in a chunk that has already
// run, so adding one there changes no hash here.
func (p *plan) moveAhead(c *chunk) map[*module]bool {
	ahead := make(map[*module]bool, len(c.modules))
	for _, m := range c.modules {
		ahead[m] = p.inert[m.id] || p.sensitivity[m.id] == constant && m.form == esModule && !p.lazy[m.id] && m.cycle == 0 &&
			!slices.ContainsFunc(p.needs[m.id], func(n need) bool {
				return n.static && (p.lazy[n.module.id] || p.chunkOf[n.module.id] == c && !ahead[n.module])
			})
	}
	c.steps = slices.DeleteFunc(c.steps, func(s step) bool { return !s.call && ahead[s.module] })
	return ahead
}
