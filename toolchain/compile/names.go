package compile

import (
	"cmp"
	"slices"
	"strconv"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// namer chooses the names of inner symbols. They are final: the link picks top-level names around them.
type namer struct {
	*unit
	taken map[string]int // free names, fixed names, and when not minifying the names now in scope
	stack []uint32       // the symbols of the scopes now open
	// Minifying gives each symbol a slot, which it shares with the symbols of scopes that do not overlap its own.
	slotted []uint32
	uses    []uint32 // by slot
	written map[string]bool
}

func (u *unit) nameInnerSymbols() {
	n := &u.namer
	*n = namer{unit: u, taken: map[string]int{}, stack: n.stack[:0], slotted: n.slotted[:0], uses: n.uses[:0]}
	for i := range u.tree.Symbols {
		symbol, l := &u.tree.Symbols[i], &u.locals[i]
		fixed := symbol.Flags.Has(es.MustNotBeRenamed) && symbol.Kind != es.SymbolArguments ||
			l.namesValue && !l.givesWay && u.profile.Minify
		if fixed && l.symbol == object.None && symbol.Kind != es.SymbolUnbound {
			l.name = symbol.OriginalName
		}
		if l.global || l.name != "" {
			n.taken[symbol.OriginalName] = 1
		}
	}
	for _, scope := range u.tree.ModuleScope.Children {
		if u.profile.Minify {
			n.assignSlots(scope, slots{})
			n.nameSlots()
		} else {
			n.keepNames(scope)
		}
	}
}

// reserveUnusedName fixes the name of a class expression that never mentions it. The parser puts such a
// name in no scope, so it would otherwise capture a variable that is given the same.
func (u *unit) reserveUnusedName(class *es.Class) {
	if name := class.Name; name != nil && name.Ref.SourceIndex != holeFile {
		if symbol := &u.tree.Symbols[u.follow(name.Ref)]; symbol.UseCountEstimate == 0 {
			symbol.Flags |= es.MustNotBeRenamed
		}
	}
}

// open pushes a scope's unnamed symbols, in order of declaration. It returns where they start on
// the stack, and where those start that the parser made up.
func (n *namer) open(scope *es.Scope) (start, generated int) {
	push := func(ref es.Ref) {
		i := n.follow(ref)
		l, symbol := &n.locals[i], &n.tree.Symbols[i]
		if l.symbol == object.None && l.name == "" && l.slot == 0 && symbol.SlotNamespace() != es.SlotMustNotBeRenamed {
			l.slot = 1
			n.stack = append(n.stack, i)
		}
	}
	start = len(n.stack)
	if len(scope.Members) > 0 {
		for _, member := range scope.Members {
			push(member.Ref)
		}
		slices.Sort(n.stack[start:])
	}
	if scope.Label.Ref != es.InvalidRef {
		push(scope.Label.Ref)
	}
	generated = len(n.stack)
	for _, ref := range scope.Generated {
		push(ref)
		n.locals[ref.InnerIndex].generated = true
		n.checkHoisting(scope, ref)
	}
	return start, generated
}

// slots counts the names in scope. Labels and private names cannot collide with variables.
type slots struct{ variables, labels, private int }

func (n *namer) assignSlots(scope *es.Scope, next slots) {
	start, _ := n.open(scope)
	for _, i := range n.stack[start:] {
		switch symbol, l := &n.tree.Symbols[i], &n.locals[i]; symbol.SlotNamespace() {
		case es.SlotLabel:
			l.name = n.nextName(&next.labels, "")
		case es.SlotPrivateName:
			l.name = n.nextName(&next.private, "#")
		default:
			if next.variables == len(n.uses) {
				n.uses = append(n.uses, 0)
			}
			n.uses[next.variables] += symbol.UseCountEstimate + 1
			next.variables++
			l.slot = uint32(next.variables)
			n.slotted = append(n.slotted, i)
		}
	}
	n.stack = n.stack[:start]
	for _, child := range scope.Children {
		n.assignSlots(child, next)
	}
}

// nextName returns the first free minified name from number on, and moves number past it.
func (n *namer) nextName(number *int, prefix string) string {
	for {
		name := prefix + object.ShortName(*number)
		if *number++; !object.IsReserved(name) && n.taken[name] == 0 {
			return name
		}
	}
}

// nameSlots names the slots of one top-level scope. Slot order repeats from function to function,
// which suits gzip, but where one letter is not enough for all, the busiest slots go first.
func (n *namer) nameSlots() {
	order := n.scratch[:0]
	for slot := range n.uses {
		order = append(order, uint32(slot))
	}
	if len(order) > object.OneLetterNames {
		slices.SortStableFunc(order, func(a, b uint32) int { return cmp.Compare(n.uses[b], n.uses[a]) })
	}
	numbers, number := n.uses, 0
	for _, slot := range order {
		n.nextName(&number, "")
		numbers[slot] = uint32(number)
	}
	for _, i := range n.slotted {
		l := &n.locals[i]
		l.number = numbers[l.slot-1]
		l.name = object.ShortName(int(l.number) - 1)
	}
	n.scratch, n.uses, n.slotted = order, n.uses[:0], n.slotted[:0]
}

// keepNames leaves names as written, except where lowering may have moved code under one that
// shadows another, and where the parser made one up.
func (n *namer) keepNames(scope *es.Scope) {
	start, generated := n.open(scope)
	for at, i := range n.stack[start:] {
		l, name := &n.locals[i], n.tree.Symbols[i].OriginalName
		l.name = name
		shadows := n.taken[name] > 0 && !l.namesValue && n.tree.Symbols[i].SlotNamespace() == es.SlotDefault
		if shadows || l.givesWay || object.IsReserved(name) || start+at >= generated && n.isWritten(name) {
			for suffix := 2; l.name == name || n.taken[l.name] > 0 || n.isWritten(l.name); suffix++ {
				l.name = name + strconv.Itoa(suffix)
			}
		}
		n.taken[l.name]++
	}
	for _, child := range scope.Children {
		n.keepNames(child)
	}
	for _, i := range n.stack[start:] {
		n.taken[n.locals[i].name]--
	}
	n.stack = n.stack[:start]
}

// isWritten reports whether the source declares or uses a name anywhere.
func (n *namer) isWritten(name string) bool {
	if n.written == nil {
		n.written = map[string]bool{}
		var visit func(*es.Scope)
		visit = func(scope *es.Scope) {
			for name := range scope.Members {
				n.written[name] = true
			}
			for _, child := range scope.Children {
				visit(child)
			}
		}
		visit(n.tree.ModuleScope)
	}
	return n.written[name] || n.taken[name] > 0
}
