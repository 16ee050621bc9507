package link

import (
	"rules_jsld/toolchain/object"
)

// claim is a part, or an ability of a symbol, that is free of effects so long as its facts hold.
// Claims only ever go from holding to broken, and a broken part is live, so checking them is more
// of the same flood fill.
type claim struct {
	module     *module
	part       int32 // -1 for an ability
	broken     bool
	dependents []*claim
}

type abilityKey struct {
	symbol  symbol
	ability object.Ability
}

// effects is the shaker's state for weighing side effects.
type effects struct {
	abilities map[abilityKey]*claim
	watchers  map[int][]*claim // by the program's part number: the claims that break if it is live
	// By module: some live part does what other modules could see, so its place in the order matters.
	writes []bool
	// Whether modules in a cycle always run in the order of their numbers.
	fixedOrder bool
}

func newEffects(p *program) effects {
	e := effects{abilities: map[abilityKey]*claim{}, watchers: map[int][]*claim{}, writes: make([]bool, len(p.modules)), fixedOrder: true}
	for _, m := range p.modules {
		for i := range m.Targets {
			if kind := m.Object.Imports[i].Kind; kind == object.Dynamic || kind == object.Require || kind == object.Entry {
				for _, to := range p.targets(m, uint32(i)) {
					e.fixedOrder = e.fixedOrder && (to.form != esModule || to.Object.Kind != object.ESM)
				}
			}
		}
	}
	return e
}

// weighPart keeps a part of an included module if it has a side effect, now or once more is live.
func (s *shaker) weighPart(m *module, index int32) {
	part := &m.Object.Parts[index]
	if !s.opts.Treeshake {
		s.keepPart(m, index, cause{module: m, part: index + 1})
	}
	if part.Flags&object.Effect != 0 || m.cycle != 0 && s.readsEarly(m, part) {
		s.writes[m.id] = true
		s.keepPart(m, index, cause{module: m, part: index + 1})
	} else if part.Kind != object.FunctionDecl && len(m.Object.Facts) > 0 {
		if facts := m.Object.FactsOf(uint32(index)); len(facts) > 0 {
			s.check(&claim{module: m, part: index}, facts)
		}
	}
}

// readsEarly reports whether a part may read an import in its dead zone, and throw.
func (s *shaker) readsEarly(m *module, part *object.Part) bool {
	for _, hole := range object.In(m.Object.Holes, part.Holes) {
		if hole.Ref == object.None {
			continue
		}
		if ref := &m.Object.Refs[hole.Ref]; ref.Eager != 0 && ref.Kind == object.SymbolRef {
			if used := s.binding(m, hole.Ref).symbol; s.mayBeEarly(m, ref, used) && s.declared(used).Kind.Lexical() {
				return true
			}
		}
	}
	return false
}

// mayBeEarly reports whether a module may run before the one that declares a symbol that it imports.
func (s *shaker) mayBeEarly(m *module, ref *object.Ref, used symbol) bool {
	owner := s.owners[used]
	return m.cycle != 0 && s.declared(used) != nil && owner.cycle == m.cycle && m.Object.Symbols[ref.Index].Kind.IsImport() &&
		(owner.id >= m.id || !s.fixedOrder || len(s.entries) > 1 || owner.has(object.TopLevelAwait))
}

func (s *shaker) check(c *claim, facts []object.Fact) {
	m := c.module
	for _, fact := range facts {
		if fact.Kind == object.Watches {
			if part := m.firstPart + int(fact.Subject); s.liveParts[part] {
				s.breakClaim(c, cause{module: m, part: int32(fact.Subject) + 1}, false)
			} else {
				s.watchers[part] = append(s.watchers[part], c)
			}
			continue
		}
		needed, holds := s.support(m, fact)
		if !holds || needed != nil && needed.broken {
			s.breakClaim(c, cause{}, true)
			return
		}
		if needed != nil {
			needed.dependents = append(needed.dependents, c)
		}
	}
}

// support says whether a fact can hold, and on which claim, if any, it rests.
func (s *shaker) support(m *module, fact object.Fact) (needed *claim, holds bool) {
	ref := &m.Object.Refs[fact.Subject]
	b := s.binding(m, fact.Subject)
	declared, left := s.declared(b.symbol), int(ref.Steps-b.steps)
	if s.mayBeEarly(m, ref, b.symbol) && (fact.Kind != object.Reads || left > 0 || declared.Kind != object.Function) {
		return nil, false
	}
	if fact.Kind == object.Reads && left == 0 {
		return nil, b.symbol != 0 || b.bindingExtra != nil
	}
	if declared == nil {
		return nil, false
	}
	ability := fact.Kind
	switch fact.Kind {
	case object.Reads, object.Writes:
		if left == 0 || left > 2 || object.IsSpecialProperty(m.Object.Step(ref, int(ref.Steps)-1)) {
			return nil, false
		}
		if ability = object.Plain; left == 2 {
			if ability = object.PlainPrototype; m.Object.Step(ref, int(b.steps)) != "prototype" {
				return nil, false
			}
		}
		left = 0
	case object.Primitive:
		if declared.Flags&object.Literal != 0 {
			return nil, left == 0
		}
	case object.CallableOnPrimitives, object.ConstructibleOnPrimitives:
		if !declared.Has(ability) {
			ability--
		}
	}
	if left > 0 || !declared.Has(ability) {
		return nil, false
	}
	return s.abilityClaim(b.symbol, ability), true
}

func (s *shaker) abilityClaim(of symbol, ability object.Ability) *claim {
	c := s.abilities[abilityKey{of, ability}]
	if c == nil {
		m := s.owners[of]
		c = &claim{module: m, part: -1}
		s.abilities[abilityKey{of, ability}] = c
		s.check(c, m.Object.FactsOf(ability.Owner(uint32(of-m.firstSymbol))))
	}
	return c
}

// breakClaim keeps a part, or breaks what rested on an ability. A part that only changes its own
// module's objects has no effect that another module could see early.
func (s *shaker) breakClaim(c *claim, because cause, visible bool) {
	if c.part >= 0 {
		if visible {
			s.writes[c.module.id], because = true, cause{module: c.module, part: c.part + 1}
		}
		s.keepPart(c.module, c.part, because)
	} else if !c.broken {
		c.broken = true
		for _, dependent := range c.dependents {
			s.breakClaim(dependent, cause{}, true)
		}
	}
}

func (s *shaker) alertWatchers(m *module, part int32) {
	if len(m.Object.Facts) > 0 {
		for _, c := range s.watchers[m.firstPart+int(part)] {
			s.breakClaim(c, cause{module: m, part: part + 1}, false)
		}
	}
}
