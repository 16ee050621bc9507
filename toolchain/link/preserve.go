package link

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/project"
)

// preserveModules makes a chunk of each module. They import each other as the modules did, so the
// host evaluates them in the right order by itself.
func (p *plan) preserveModules() {
	var members []*module
	for _, l := range p.loadables {
		members = append(members, l.members...)
	}
	base := path.Dir(p.loadables[0].root().module.Path)
	for _, m := range members {
		for !project.IsPackaged(m.Path) && base != "." && path.Base(base) != ".." && !strings.HasPrefix(m.Path, base+"/") {
			base = path.Dir(base)
		}
	}
	for _, m := range members {
		if p.chunkOf[m.id] != nil {
			continue
		}
		name := strings.TrimSuffix(strings.TrimPrefix(m.Path, base+"/"), path.Ext(m.Path))
		if m.form == commonJS {
			name += "-commonjs"
		} else if m.form == interop {
			name += "-interop"
		}
		c := p.newChunk(name)
		c.modules, p.chunkOf[m.id] = []*module{m}, c
	}
	for _, l := range p.loadables {
		// A file in a cycle may pass on names that its module does not export, so a root gets one in front of it.
		m := l.root().module
		if l.chunk = p.chunkOf[m.id]; l.chunk.loader != nil || m.form == interop || m.cycle != 0 {
			l.chunk = p.newChunk(strings.TrimSuffix(l.chunk.name, "-interop"))
		}
		l.chunk.loader = l
	}
	// A file imports what its module did, in order, and only then what that leads to. In a cycle
	// even that could run a module early, so providerOf takes the long way round.
	for _, m := range p.modules {
		needs := slices.DeleteFunc(slices.Clone(p.needs[m.id]), func(n need) bool { return n.implied })
		if m.cycle == 0 {
			needs = append(needs, slices.DeleteFunc(p.needs[m.id], func(n need) bool { return !n.implied })...)
		} else {
			needs = p.inertFirst(needs)
		}
		p.needs[m.id] = needs
	}
	p.linkChunks()
	p.deferRequired()
	for _, c := range p.chunks {
		for _, m := range c.modules {
			for _, needed := range p.staticNeeds(m) {
				if p.lazy[needed.id] && !p.lazy[m.id] && m.form != commonJS {
					c.steps = append(c.steps, step{needed, true})
				}
			}
			if !p.lazy[m.id] && !p.inert[m.id] {
				c.steps = append(c.steps, step{module: m})
			}
		}
		if c.loader != nil && p.lazy[c.loader.root().module.id] {
			c.steps = append(c.steps, step{c.loader.root().module, true})
		}
	}
}

// inertFirst moves ahead what can run at any time. Earlier imports of it may be gone, and the rest of a cycle may call
// a function that reads it.
func (p *plan) inertFirst(needs []need) []need {
	isInert := func(n need) bool { return p.inert[n.module.id] && n.module.form == esModule }
	return append(slices.DeleteFunc(slices.Clone(needs), func(n need) bool { return !isInert(n) }), slices.DeleteFunc(needs, isInert)...)
}

// isMadeOnUse reports whether a symbol is a namespace behind a hoisted function, since others in a
// cycle of preserved files can reach it before its own file runs.
func (l *layout) isMadeOnUse(s symbol) bool {
	if !l.opts.PreserveModules || l.opts.Format != "esm" {
		return false
	}
	g := l.made(s)
	return g != nil && (g.kind == namespaceObject || g.kind == partialObject) && g.owner.cycle != 0 && len(l.starsOf(g.owner).dynamic) == 0
}

// providerOf returns the chunk from which another takes a symbol. That is its home, unless a
// preserved module has no import of that: then the next file on the way passes it on.
func (l *layout) providerOf(c *chunk, s symbol) *chunk {
	home := l.homeOf(s)
	if !l.opts.PreserveModules || c.cycle == 0 || home == nil || home == c || home == l.runtimeHome {
		return home
	}
	first := map[*chunk]*chunk{c: nil}
	for queue := []*chunk{c}; len(queue) > 0 && first[home] == nil; queue = queue[1:] {
		for _, dep := range queue[0].deps {
			if _, seen := first[dep]; !seen {
				first[dep], queue = cmp.Or(first[queue[0]], dep), append(queue, dep)
			}
		}
	}
	return cmp.Or(first[home], home)
}
