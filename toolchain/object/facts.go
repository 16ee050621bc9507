package object

import (
	"cmp"
	"slices"
)

// Ability is something that can be done with a symbol's value without a side effect.
type Ability uint32

// The abilities, and after them the kinds of fact that are not one.
const (
	Callable             Ability = iota
	CallableOnPrimitives         // callable, if every argument is a number, string, boolean, null or undefined
	Constructible
	ConstructibleOnPrimitives
	Extensible     // a class can extend it
	Primitive      // operators can convert it
	Plain          // it has no getter or setter
	PlainPrototype // nor has its prototype property
	Reads          // the reference's members can be read
	Writes         // its last member can be assigned, which matters only if its root is in use
	Watches        // Subject is a part of this module, and what it made is not in use
)

// Fact is one condition under which its owner has no side effect: that the reference numbered
// Subject has an ability. The link, which sees every module, decides whether it holds.
type Fact struct {
	Owner   uint32
	Kind    Ability
	Subject uint32
}

// A fact's owner is a part's index, or an ability of a symbol.
const abilityOwner = 1 << 31

// Owner returns the owner of the facts on which an ability of a symbol rests.
func (a Ability) Owner(symbol uint32) uint32 { return abilityOwner | symbol<<3 | uint32(a) }

// Has reports whether the symbol has the ability, provided that its facts hold.
func (s *Symbol) Has(a Ability) bool { return s.Abilities&(1<<a) != 0 }

// FactsOf returns the facts of one owner.
func (o *Object) FactsOf(owner uint32) []Fact {
	start, _ := slices.BinarySearchFunc(o.Facts, owner, func(f Fact, owner uint32) int { return cmp.Compare(f.Owner, owner) })
	end := start
	for end < len(o.Facts) && o.Facts[end].Owner == owner {
		end++
	}
	return o.Facts[start:end]
}

// IsSpecialProperty reports whether reading or writing a property of this name can do more than
// an ordinary one does, on a plain object, array or function.
func IsSpecialProperty(name string) bool {
	switch name {
	case "__proto__", "name", "length", "caller", "arguments":
		return true
	}
	return false
}
