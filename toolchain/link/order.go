package link

import (
	"cmp"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
)

// A module runs where it stands in its chunk unless that could be told from the specification's
// order. Then it is lazy: its declarations stay in place, and the rest becomes a function that is
// called at the right moment.

// orderEvaluation decides which modules are lazy, and gives each chunk its steps.
func (p *plan) orderEvaluation() {
	p.deferRequired()
	for _, l := range p.loadables {
		if l.onDemand {
			for _, r := range l.roots {
				p.deferWithNeeds(r.module, l, "import() reaches it without loading a chunk of its own")
			}
		}
	}
	for _, c := range p.chunks {
		if c.cycle != 0 {
			p.deferChunk(c, "its chunk is in a cycle of chunks")
		}
	}
	p.deferAwaiting()
	for changed := true; changed; {
		p.spreadLaziness()
		p.listSharedSteps()
		changed = false
		for _, l := range p.loadables {
			if l.chunk != nil {
				changed = p.checkOrder(l) || changed
			}
		}
	}
	for _, l := range p.loadables {
		if l.chunk != nil {
			p.listOwnSteps(l)
		}
	}
}

func (p *plan) makeLazy(m *module, why string) bool {
	if p.lazy[m.id] || m.form == commonJS || m.form == external {
		return false
	}
	p.lazy[m.id], p.lazyBecause[m] = true, why
	return true
}

// deferWithNeeds makes a module lazy, and all that must run before it. It skips what has run before l loads.
func (p *plan) deferWithNeeds(m *module, l *loadable, why string) {
	p.search([]*module{m}, func(m *module, visit func(*module)) {
		if !p.inert[m.id] && (l == nil || !l.preloaded(m)) && (p.makeLazy(m, why) || !p.deferredNeeds[m]) {
			p.deferredNeeds[m] = l == nil
			p.followNeeds(true)(m, visit)
		}
	})
}

// deferRequired makes lazy what CommonJS asks for, since that may be at any time, or never.
func (p *plan) deferRequired() {
	for _, m := range p.modules {
		for _, n := range p.needs[m.id] {
			if n.module.form != commonJS && (!n.static || m.form == commonJS) {
				p.deferWithNeeds(n.module, nil, "CommonJS requires it")
				p.refuseAwait(m, n.module)
			}
		}
	}
}

func (p *plan) refuseAwait(requirer, required *module) {
	for _, m := range p.search([]*module{required}, p.followNeeds(true)) {
		if m.has(object.TopLevelAwait) {
			p.report(diag.Errorf(m.locateAwait(),
				"this top-level await cannot finish in time for %s, which requires %s", requirer.Path, required.Path).
				WithHint("Use import() there, or move the await into a function."))
			return
		}
	}
}

func (p *plan) deferChunk(c *chunk, why string) (changed bool) {
	for _, m := range c.modules {
		changed = (!p.inert[m.id] || c.cycle != 0) && p.makeLazy(m, why) || changed
	}
	return changed
}

// deferAwaiting makes async the modules whose await cannot simply pause their chunk.
func (p *plan) deferAwaiting() {
	var awaiting []*module
	for _, m := range p.modules {
		if m.has(object.TopLevelAwait) && p.chunkOf[m.id] != nil {
			awaiting = append(awaiting, m)
		}
	}
	if awaiting == nil {
		return
	}
	users := p.staticUsers()
	if p.awaitsInTurn(awaiting, users) {
		return
	}
	awaiting = slices.DeleteFunc(awaiting, func(m *module) bool {
		// Nothing can tell that a root pauses its own chunk, if nothing else needs the root.
		l := p.chunkOf[m.id].loader
		return l != nil && l.root().module == m && !p.lazy[m.id] && len(users[m.id]) == 0 &&
			!slices.ContainsFunc(p.roots, func(r *root) bool { return r.module == m && r != l.root() })
	})
	p.async = flood(len(p.modules), awaiting, func(m *module) []*module { return users[m.id] })
	for _, m := range p.modules {
		if p.async[m.id] {
			p.makeLazy(m, "it awaits at its top level, or imports a module that does")
		}
	}
}

// awaitsInTurn reports whether the program is one chunk, in which all that follows an await has to wait for it anyway.
func (p *plan) awaitsInTurn(awaiting []*module, users [][]*module) bool {
	const most = 16 // Each costs a pass over the program.
	if len(p.roots) > 1 || len(p.chunks) > 1 || len(awaiting) > most || slices.Contains(p.lazy, true) {
		return false
	}
	order := p.loadables[0].order
	for _, m := range awaiting {
		waits := flood(len(p.modules), []*module{m}, func(m *module) []*module { return users[m.id] })
		if slices.ContainsFunc(order[slices.Index(order, m):], func(later *module) bool {
			return !p.inert[later.id] && (!waits[later.id] || later.cycle != 0)
		}) {
			return false
		}
	}
	return true
}

// staticUsers lists, by module, those that need it to have run.
func (p *plan) staticUsers() [][]*module {
	users := make([][]*module, len(p.modules))
	for _, m := range p.modules {
		for _, n := range p.needs[m.id] {
			if n.static && p.chunkOf[m.id] != nil {
				users[n.module.id] = append(users[n.module.id], m)
			}
		}
	}
	return users
}

// spreadLaziness follows the consequences. A shared chunk runs before any call that a root makes,
// so nothing in it can wait for a lazy module. And a cycle is started whole, by one call.
func (p *plan) spreadLaziness() {
	if !slices.Contains(p.lazy, true) {
		return
	}
	users := p.staticUsers()
	for changed := true; changed; {
		var lazy []*module
		for _, m := range p.modules {
			if p.lazy[m.id] {
				lazy = append(lazy, m)
			}
		}
		for i := 0; i < len(lazy); i++ {
			m := lazy[i]
			for _, user := range users[m.id] {
				if (p.chunkOf[user.id].loader == nil || user.cycle != 0 && user.cycle == m.cycle) && p.makeLazy(user, "it imports "+m.Path+", which is lazy") {
					lazy = append(lazy, user)
				}
			}
		}
		for _, m := range lazy {
			if m.cycle != 0 {
				p.deferWithNeeds(m, nil, "a lazy cycle imports it")
			}
		}
		changed = len(lazy) < len(p.lazyBecause)
	}
}

// listSharedSteps orders each shared chunk as the first loadable that evaluates it does.
func (p *plan) listSharedSteps() {
	for _, c := range p.chunks {
		c.steps = c.steps[:0]
	}
	p.stamp++
	for _, l := range p.loadables {
		for _, m := range l.order {
			if c := p.chunkOf[m.id]; c.loader == nil && !p.lazy[m.id] && !p.inert[m.id] && p.marks[m.id] != p.stamp {
				p.marks[m.id], c.steps = p.stamp, append(c.steps, step{module: m})
			}
		}
	}
}

// checkOrder lists the chunks that a loadable runs before its own, and defers each that would run
// something out of turn. Readers may swap with each other, but nothing may pass a writer.
func (p *plan) checkOrder(l *loadable) (changed bool) {
	type turn struct{ position, writers int }
	turns := map[*module]turn{}
	readers := []int{0} // how many have yet to run after each number of writers
	first := map[*chunk]int{}
	for position, m := range l.order {
		if p.sensitivity[m.id] == constant || l.preloaded(m) && !p.lazy[m.id] {
			continue
		}
		if c := p.chunkOf[m.id]; c.loader == nil && !p.lazy[m.id] {
			turns[m] = turn{position, len(readers) - 1}
			first[c] = cmp.Or(first[c], position+1)
		}
		if p.sensitivity[m.id] == writer {
			readers = append(readers, 0)
		} else {
			readers[len(readers)-1]++
		}
	}

	needed := closure(l.chunk.deps...)
	slices.SortStableFunc(needed, func(a, b *chunk) int { return first[a] - first[b] })
	l.run = slices.DeleteFunc(closure(needed...), func(c *chunk) bool {
		return c.loader != nil || len(l.entries) > 0 && !slices.ContainsFunc(l.entries, func(entry *loadable) bool {
			return !slices.Contains(entry.run, c)
		})
	})
	writers := 0
	for _, c := range l.run {
		for _, s := range c.steps {
			t, expected := turns[s.module]
			switch p.sensitivity[s.module.id] {
			case constant:
				continue
			case reader:
				readers[t.writers]--
			case writer:
				expected = expected && readers[writers] == 0
			}
			if !expected || t.writers != writers {
				changed = p.deferChunk(c, "it would run out of order when "+l.root().source().Path+" loads its chunk") || changed
				break
			}
			if p.sensitivity[s.module.id] == writer {
				writers++
			}
		}
	}
	return changed
}

// listOwnSteps gives a root's chunk its own modules, with a call of each lazy one where that belongs.
func (p *plan) listOwnSteps(l *loadable) {
	c := l.chunk
	starts, started := p.cycleStarts(l), map[*module]bool{}
	for _, m := range l.order {
		switch start := starts[m]; {
		case !p.lazy[m.id]:
			if p.chunkOf[m.id] == c && !p.inert[m.id] {
				c.steps = append(c.steps, step{module: m})
			}
		case start != nil:
			if !started[start] {
				c.steps, started[start] = append(c.steps, step{start, true}), true
			}
			if gate := p.gates[m]; gate != nil {
				if !started[gate] {
					c.steps, started[gate] = append(c.steps, step{gate, true}), true
				}
			} else if !p.matters[m.id] || m.cycle == 0 && !p.lazy[p.firstImporter[m.id].id] {
				c.steps = append(c.steps, step{m, true})
			}
		default:
			// Drop the calls just made that this one would make first anyway.
			for _, needed := range slices.Backward(p.lazyNeeds(m)) {
				if last := len(c.steps) - 1; last >= 0 && c.steps[last] == (step{needed, true}) && p.firstImporter[needed.id] == m {
					c.steps = c.steps[:last]
				}
			}
			c.steps = append(c.steps, step{m, true})
		}
	}
	// The last step is the one that is awaited.
	if last := (step{l.root().module, true}); !l.onDemand && p.async[last.module.id] && c.steps[len(c.steps)-1] != last {
		c.steps = append(c.steps, last)
	}
}

// cycleStarts gives, for each module that first runs inside a lazy cycle, the module at which that
// cycle is entered. One call must run them all, so that a throw fails every member under way.
func (p *plan) cycleStarts(l *loadable) map[*module]*module {
	if len(p.lazyBecause) == 0 {
		return nil
	}
	last := map[int]*module{} // The last of a cycle to finish is the first to be entered.
	for _, m := range l.order {
		if m.cycle != 0 && p.lazy[m.id] {
			last[m.cycle] = m
		}
	}
	starts := map[*module]*module{}
	for _, m := range slices.Backward(p.writtenOrder(l)) {
		if start := cmp.Or(starts[p.firstImporter[m.id]], last[m.cycle]); start != nil {
			starts[m] = start
		}
	}
	return starts
}

// lazyNeeds lists the start functions that a module calls before its own code.
func (p *plan) lazyNeeds(m *module) []*module {
	return slices.DeleteFunc(p.staticNeeds(m), func(needed *module) bool { return !p.lazy[needed.id] })
}

// freeEntries moves what other chunks import out of the entries' files. Importing an entry would add
// to its exports, run it again if a page loaded it by another URL, and deadlock if it awaits.
func (p *plan) freeEntries() {
	for _, l := range p.loadables {
		entry, r := l.chunk, l.root()
		if !r.isEntry {
			break
		}
		signature := p.opts.PreserveEntrySignatures
		extensible := signature != "strict" && (signature != "exports-only" || len(r.exports) == 0) &&
			!r.module.has(object.TopLevelAwait) && !p.async[r.module.id]
		if extensible || !slices.ContainsFunc(p.chunks, func(c *chunk) bool { return p.isWritten(c) && slices.Contains(c.deps, entry) }) {
			continue
		}
		moved, steps := entry.modules, len(entry.steps)
		if r.module.has(object.TopLevelAwait) && !p.lazy[r.module.id] {
			moved, steps = slices.DeleteFunc(slices.Clone(moved), func(m *module) bool { return m == r.module }), steps-1
		} else if p.async[r.module.id] {
			steps-- // The entry's file is the one to wait.
		}
		p.splitOff(entry, moved, steps)
	}
	p.linkChunks()
}

// splitOff moves some of a chunk's modules, and its first steps, to a chunk that runs just before it.
func (p *plan) splitOff(c *chunk, modules []*module, steps int) *chunk {
	front := p.newChunk(strings.TrimSuffix(c.name, "-shared") + "-shared")
	front.steps, c.steps, front.users = c.steps[:steps:steps], c.steps[steps:], c.users
	p.move(modules, front)
	for _, l := range p.loadables {
		if at := slices.Index(l.run, c); at >= 0 {
			l.run = slices.Insert(l.run, at, front)
		} else if l.chunk == c {
			l.run = append(l.run, front)
		}
	}
	return front
}

// isWritten reports whether a chunk becomes a file. An import() that stays in one chunk needs none.
func (p *plan) isWritten(c *chunk) bool {
	if c.loader == nil || c.loader.root().isEntry || len(c.modules) > 0 {
		return len(c.modules) > 0 || c.loader != nil || len(c.steps) > 0
	}
	if p.loaded == nil {
		p.loaded = map[*loadable]bool{}
		p.eachDynamicImport(func(_ *module, _ *object.Import, r *root) { p.loaded[p.loadableOf[r.index]] = true })
	}
	return p.loaded[c.loader]
}
