package compile

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// follow returns the number of the symbol that the parser merged a reference into.
func (u *unit) follow(ref es.Ref) uint32 {
	for u.tree.Symbols[ref.InnerIndex].Link != es.InvalidRef {
		ref = u.tree.Symbols[ref.InnerIndex].Link
	}
	return ref.InnerIndex
}

// The local of a top-level symbol holds this until the object needs the symbol.
const unlisted = object.None - 1

// collectSymbols finds which of the parser's symbols are top-level.
func (u *unit) collectSymbols() {
	u.locals = slices.Grow(u.locals, len(u.tree.Symbols))[:len(u.tree.Symbols)]
	for i := range u.locals {
		u.locals[i] = local{symbol: object.None}
		// The parser notes these on whichever of a var's declarations is nearest.
		if merged := &u.tree.Symbols[i]; merged.Link != es.InvalidRef {
			u.tree.Symbols[u.follow(merged.Link)].Flags |= merged.Flags & (es.MustNotBeRenamed | es.CouldPotentiallyBeMutated)
		}
	}
	mark := func(ref es.Ref) {
		if i := u.follow(ref); u.tree.Symbols[i].Kind != es.SymbolUnbound {
			u.locals[i].symbol = unlisted
		}
	}
	for _, member := range u.tree.ModuleScope.Members {
		mark(member.Ref)
	}
	for _, ref := range u.tree.ModuleScope.Generated {
		mark(ref)
		u.locals[ref.InnerIndex].generated = true
	}
	mark(u.tree.ExportsRef)
	mark(u.tree.ModuleRef)
	if u.out.Kind == object.CommonJS {
		u.out.Symbols[u.symbol(u.tree.ExportsRef)].Kind = object.ExportsObject
		u.out.Symbols[u.symbol(u.tree.ModuleRef)].Kind = object.ModuleObject
	}
}

// symbol returns the object's symbol for a reference, or None if that is not to a top-level name.
// Symbols are numbered as they are first asked for, which is in source order.
func (u *unit) symbol(ref es.Ref) uint32 {
	i := u.follow(ref)
	l := &u.locals[i]
	if l.symbol == unlisted {
		l.symbol = u.addSymbol(u.tree.Symbols[i].OriginalName, object.Var, es.Loc{})
		u.tops[l.symbol].ref = es.Ref{SourceIndex: sourceFile, InnerIndex: i}
	}
	return l.symbol
}

// describeSymbols records exports, and what is known of each symbol's value, once all are declared.
func (u *unit) describeSymbols() {
	for _, name := range slices.Sorted(maps.Keys(u.tree.NamedExports)) {
		if symbol := u.symbol(u.tree.NamedExports[name].Ref); symbol != object.None {
			u.out.Exports = append(u.out.Exports, object.Export{Name: u.out.AddText(name), Symbol: symbol})
		}
	}
	for i := range u.tree.Symbols {
		if u.tree.Symbols[i].Flags.Has(es.CouldPotentiallyBeMutated) {
			if symbol := u.symbol(es.Ref{InnerIndex: uint32(i)}); symbol != object.None {
				u.out.Symbols[symbol].Flags |= object.Assigned
			}
		}
	}
	for i := range u.out.Symbols {
		symbol, top := &u.out.Symbols[i], &u.tops[i]
		if top.declarations > 1 || u.tree.ModuleScope.ContainsDirectEval {
			symbol.Flags |= object.Assigned
		}
		if symbol.Kind == object.Const || symbol.Kind.IsImport() {
			symbol.Flags &^= object.Assigned // An attempt throws.
		}
	}
	for i := range len(u.out.Symbols) {
		u.describeValue(uint32(i))
	}
	u.describeDefault()
	slices.SortFunc(u.out.Fields, func(a, b object.Field) int {
		return cmp.Or(cmp.Compare(a.Symbol, b.Symbol), strings.Compare(u.out.Text(a.Name), u.out.Text(b.Name)))
	})
}

// initialiser returns the value of a symbol that is declared alone and never assigned.
func (u *unit) initialiser(symbol uint32) es.E {
	if u.tops[symbol].part < 0 || u.out.Symbols[symbol].Flags&object.Assigned != 0 {
		return nil
	}
	if decl := u.parts[u.tops[symbol].part].declarator(); decl != nil {
		if _, alone := decl.Binding.Data.(*es.BIdentifier); alone {
			return bare(decl.ValueOrNil.Data)
		}
	}
	return nil
}

func (u *unit) describeValue(index uint32) {
	symbol, top := &u.out.Symbols[index], u.tops[index]
	value := u.initialiser(index)
	if text := shortLiteral(value); text != "" {
		symbol.Flags |= object.Literal
		symbol.Value = u.out.AddText(text)
	}
	if id, ok := value.(*es.EIdentifier); ok {
		if same := u.symbol(id.Ref); same != object.None && u.tops[same].part >= 0 {
			symbol = &u.out.Symbols[index]
			if other := u.out.Symbols[same]; other.Flags&object.Assigned == 0 &&
				(other.Kind == object.Function || u.tops[same].part < top.part) {
				symbol.Flags |= object.Alias
				symbol.Import = same
			}
		}
	}
	u.describeEnum(index, value)
}

// describeDefault marks TypeScript's export default T, where T is imported and has no other use.
// Only the link can tell whether T is a type, and then there is no such export.
func (u *unit) describeDefault() {
	export, exists := u.tree.NamedExports["default"]
	if !exists || u.out.Flags&object.TypeScript == 0 {
		return
	}
	exported := u.symbol(export.Ref)
	name, isImport := u.initialiser(exported).(*es.EImportIdentifier)
	if isImport && u.out.Symbols[exported].Flags&object.Default != 0 && u.tree.Symbols[name.Ref.InnerIndex].UseCountEstimate == 1 {
		imported := u.symbol(name.Ref)
		u.out.Symbols[imported].Flags |= object.MayBeType
		u.out.Symbols[exported].Flags |= object.MayBeType
		u.out.Symbols[exported].Import = imported
	}
}

// shortLiteral spells a primitive that is worth copying to its uses, or returns nothing.
func shortLiteral(value es.E) (text string) {
	const longest = 5
	switch value := value.(type) {
	case *es.ENull:
		text = "null"
	case *es.EBoolean:
		text = map[bool]string{true: "!0", false: "!1"}[value.Value]
	case *es.ENumber:
		text = numberText(value.Value)
	case *es.EString:
		if len(value.Value) < longest {
			text = jsString(es.UTF16ToString(value.Value))
		}
	}
	if len(text) > longest {
		return ""
	}
	return text
}

func numberText(number float64) string {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return ""
	}
	text, _ := json.Marshal(number)
	return string(text)
}

// jsString quotes text for JavaScript, in ASCII, so that lone surrogates and line separators are safe.
func jsString(text string) string { return string(es.QuoteForJSON(text, true)) }
