package object

import (
	"fmt"
	"strings"
)

// Dump is an object in a form that people can read as JSON.
type Dump struct {
	Path     string            `json:"path"`
	Version  int               `json:"version"`
	Kind     string            `json:"kind"`
	Flags    []string          `json:"flags"`
	Imports  []DumpedImport    `json:"imports"`
	Exports  map[string]string `json:"exports"`
	Symbols  []DumpedSymbol    `json:"symbols"`
	Parts    []DumpedPart      `json:"parts"`
	Globals  []string          `json:"globals"`
	Messages []string          `json:"messages,omitempty"`
}

// DumpedImport is an Import in a Dump.
type DumpedImport struct {
	Specifier string   `json:"specifier"`
	Kind      string   `json:"kind"`
	Flags     []string `json:"flags,omitempty"`
}

// DumpedSymbol is a Symbol in a Dump.
type DumpedSymbol struct {
	Name      string              `json:"name"`
	Kind      string              `json:"kind"`
	From      string              `json:"from,omitempty"`
	Value     string              `json:"value,omitempty"`
	Flags     []string            `json:"flags,omitempty"`
	Abilities map[string][]string `json:"abilities,omitempty"` // each with the facts that it rests on
}

// DumpedPart is a Part in a Dump. Its code shows each hole between ‹ and ›.
type DumpedPart struct {
	Kind        string   `json:"kind"`
	Declares    []string `json:"declares,omitempty"`
	SideEffects bool     `json:"sideEffects"`
	PureIf      []string `json:"pureIf,omitempty"`
	Flags       []string `json:"flags,omitempty"`
	Code        string   `json:"code"`
}

// The names of constants, in order of value or of bit.
const (
	kindNames        = "esm commonjs data asset css html"
	flagNames        = "nodeESM typeScript topLevelAwait strict sloppy script minified mapped staticExports keepsNames addressed inspectsModule noLoader definesGetters readsMain"
	importKindNames  = "static require dynamic requireResolve url worker styleImport entry"
	importFlagNames  = "star optional helpers glob prefetch preload highPriority lowPriority moduleWorker moduleScript inFunction someMembers"
	symbolKindNames  = "var let const class function import namespace exports property module"
	symbolFlagNames  = "assigned used pinned namesValue ignoresThis default literal alias mayBeType"
	partKindNames    = "statement var let const class function markup"
	partFlagNames    = "effect readsState runs pattern uninitialised arrowable terminated"
	abilityNames     = "callable callableOnPrimitives constructible constructibleOnPrimitives extensible primitive plain plainPrototype readable writable unused"
	abilitiesInTable = Reads
)

func nameOf[T ~uint16 | ~uint32](value T, names string) string { return strings.Fields(names)[value] }

func bitNames[T ~uint16 | ~uint32](bits T, names string) []string {
	set := []string{}
	for i, name := range strings.Fields(names) {
		if bits&(1<<i) != 0 {
			set = append(set, name)
		}
	}
	return set
}

// Dump describes the object of the file at path.
func (o *Object) Dump(path string) Dump {
	d := Dump{
		Path: path, Version: Version, Kind: nameOf(o.Kind, kindNames), Flags: bitNames(o.Flags, flagNames),
		Imports: []DumpedImport{}, Exports: map[string]string{}, Symbols: []DumpedSymbol{}, Parts: []DumpedPart{}, Globals: []string{},
	}
	for _, i := range o.Imports {
		d.Imports = append(d.Imports, DumpedImport{o.Text(i.Specifier), nameOf(i.Kind, importKindNames), bitNames(i.Flags, importFlagNames)})
	}
	for _, e := range o.Exports {
		if d.Exports[o.Text(e.Name)] = ""; e.Symbol != None {
			d.Exports[o.Text(e.Name)] = o.Text(o.Symbols[e.Symbol].Name)
		}
	}
	for i := range o.Symbols {
		d.Symbols = append(d.Symbols, o.dumpSymbol(uint32(i)))
	}
	for i := range o.Parts {
		d.Parts = append(d.Parts, o.dumpPart(uint32(i)))
	}
	for _, global := range o.Globals {
		d.Globals = append(d.Globals, o.Text(global))
	}
	for _, message := range o.Diagnostics(path) {
		d.Messages = append(d.Messages, message.Error())
	}
	return d
}

func (o *Object) dumpSymbol(index uint32) DumpedSymbol {
	s := &o.Symbols[index]
	d := DumpedSymbol{
		Name: o.Text(s.Name), Kind: nameOf(s.Kind, symbolKindNames), Value: o.Text(s.Value),
		Flags: bitNames(s.Flags, symbolFlagNames), Abilities: map[string][]string{},
	}
	if s.Kind.IsImport() {
		d.From = o.Text(o.Imports[s.Import].Specifier)
	}
	for ability := range abilitiesInTable {
		if s.Has(ability) {
			d.Abilities[nameOf(ability, abilityNames)] = o.dumpFacts(ability.Owner(index))
		}
	}
	return d
}

func (o *Object) dumpFacts(owner uint32) []string {
	facts := []string{}
	for _, fact := range o.FactsOf(owner) {
		subject := fmt.Sprint("part ", fact.Subject)
		if fact.Kind != Watches {
			subject = o.dumpRef(&o.Refs[fact.Subject])
		}
		facts = append(facts, subject+" is "+nameOf(fact.Kind, abilityNames))
	}
	return facts
}

func (o *Object) dumpRef(ref *Ref) string {
	switch ref.Kind {
	case GlobalRef:
		return o.Text(ref.Members)
	case ImportRef:
		return nameOf(o.Imports[ref.Index].Kind, importKindNames) + " " + o.Text(o.Imports[ref.Index].Specifier)
	case Spelling:
		text, _, _ := strings.Cut(o.Text(ref.Members), "\x00")
		return text
	case SymbolRef:
		return strings.TrimSuffix(o.Text(o.Symbols[ref.Index].Name)+"."+o.Text(ref.Members), ".")
	}
	return "name"
}

func (o *Object) dumpPart(index uint32) DumpedPart {
	part := &o.Parts[index]
	d := DumpedPart{
		Kind: nameOf(part.Kind, partKindNames), SideEffects: part.Flags&Effect != 0,
		PureIf: o.dumpFacts(index), Flags: bitNames(part.Flags&^Effect, partFlagNames),
	}
	for _, symbol := range In(o.Numbers, part.Declares) {
		d.Declares = append(d.Declares, o.Text(o.Symbols[symbol].Name))
	}
	var text strings.Builder
	code, copied := In(o.Code, o.Layouts[index].Code), uint32(0)
	for i := part.Holes.Start; i < part.Holes.End; i++ {
		text.Write(code[copied:o.Places[i].Offset])
		if copied = o.Places[i].Offset; o.Holes[i].Ref == None {
			text.WriteString("‹" + d.Kind + "› ")
		} else {
			ref := &o.Refs[o.Holes[i].Ref]
			text.WriteString("‹" + o.dumpRef(ref) + "›")
			i += uint32(ref.Steps)
		}
	}
	d.Code = text.String() + string(code[copied:])
	return d
}
