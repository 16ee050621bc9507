package devlink

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// chooseNames names a module's variables: its symbols, and one for each module that it imports.
// A symbol keeps its name unless that would capture something, as one that the compiler made up may.
func chooseNames(o *object.Object, requests []string) (symbols, imports []string) {
	taken := map[string]bool{scope: true}
	for _, global := range o.Globals {
		taken[o.Text(global)] = true
	}
	hides := func(part *object.Part, name string) bool {
		_, found := slices.BinarySearch(object.In(o.Numbers, part.Nested), object.NameHash(name))
		return found
	}
	var inner map[uint32]bool
	fresh := func(wish string) string {
		if inner == nil {
			inner = map[uint32]bool{}
			for i := range o.Parts {
				for _, hash := range object.In(o.Numbers, o.Parts[i].Nested) {
					inner[hash] = true
				}
			}
		}
		name := wish
		for suffix := 2; taken[name] || inner[object.NameHash(name)] || object.IsReserved(name); suffix++ {
			name = wish + strconv.Itoa(suffix)
		}
		taken[name] = true
		return name
	}

	hidden := make([]bool, len(o.Symbols))
	for i := range o.Parts {
		for _, hole := range object.In(o.Holes, o.Parts[i].Holes) {
			if hole.Ref == object.None {
				continue
			}
			if ref := &o.Refs[hole.Ref]; ref.Kind == object.SymbolRef && !o.Symbols[ref.Index].Kind.IsImport() {
				hidden[ref.Index] = hidden[ref.Index] || hides(&o.Parts[i], o.Text(o.Symbols[ref.Index].Name))
			}
		}
	}
	symbols = make([]string, len(o.Symbols))
	for i, symbol := range o.Symbols {
		if name := o.Text(symbol.Name); symbol.Flags&object.Pinned != 0 {
			symbols[i], taken[name] = name, true
		}
	}
	var renamed []int
	for i, symbol := range o.Symbols {
		switch name := o.Text(symbol.Name); {
		case symbols[i] != "" || symbol.Kind.IsImport() || symbol.Kind == object.Property:
		case taken[name] || hidden[i] || object.IsReserved(name):
			renamed = append(renamed, i)
		default:
			symbols[i], taken[name] = name, true
		}
	}
	for _, i := range renamed {
		symbols[i] = fresh(spell.Variable(o.Text(o.Symbols[i].Name)))
	}
	imports = make([]string, len(o.Imports))
	for _, symbol := range o.Symbols {
		if symbol.Kind.IsImport() && imports[symbol.Import] == "" && requests[symbol.Import] != "" {
			file := path.Base(o.Text(o.Imports[symbol.Import].Specifier))
			imports[symbol.Import] = fresh("import_" + spell.Variable(strings.TrimSuffix(file, path.Ext(file))))
		}
	}
	return symbols, imports
}
