package compile

import (
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
)

// maxSteps is how many members of a chain such as z.iso.date the link gets to see.
const maxSteps = 4

// signs is what the walk saw that bears on the module as a whole.
type signs struct {
	sloppy, with, require     bool
	anyEval                   bool   // a direct eval of text that is not known
	evalText                  string // what the others evaluate
	exports                   []string
	readExports               map[string]bool
	holdsExports              bool // it uses exports or module other than for a named member
	usesThis                  bool // outside any function
	inspectsModule            bool
	definesGetters, readsMain bool
	readOnly                  map[property]bool
}

// punchHoles replaces every reference that the link decides with a placeholder.
func (u *unit) punchHoles() {
	w := walker{unit: u, eager: true, strict: u.out.Flags&object.Strict != 0, requires: u.createdRequires()}
	for i := range u.parts {
		w.part, w.index = &u.parts[i], i
		declared := object.In(u.out.Numbers, w.part.Declares)
		var value es.E
		if len(declared) == 1 {
			value = u.initialiser(declared[0])
		}
		ignoresThis := w.ignoresThis(value, 0)
		w.stmt(w.part.stmt)

		_, isFunction := value.(*es.EFunction)
		if ignoresThis || (isFunction || w.part.Kind == object.FunctionDecl) && !w.usedThis && !u.isAssigned(declared[0]) {
			u.out.Symbols[declared[0]].Flags |= object.IgnoresThis
		}
	}
	w.describeComponents()
	w.signs.sloppy = w.signs.sloppy || slices.ContainsFunc(u.locals, func(l local) bool { return l.sloppyThis && l.calledBare })
	u.flagIf(w.signs.readsMain, object.ReadsMain)
	u.settleKind(w.signs)
	u.pinSymbols(w.signs)
}

// hole returns the reference that the printer turns into a placeholder.
func (w *walker) hole(key refKey) es.Ref {
	return es.Ref{SourceIndex: holeFile, InnerIndex: w.addRef(key)}
}

func (w *walker) declarationHole(ref es.Ref) (es.Ref, bool) {
	if ref.SourceIndex == holeFile {
		return ref, false
	}
	symbol := w.symbol(ref)
	if symbol == object.None {
		w.locals[w.follow(ref)].declared = true
		return ref, false
	}
	return w.hole(refKey{index: symbol, role: object.Declare}), true
}

// declaredName visits the name of a function or class.
func (w *walker) declaredName(name *es.LocRef) {
	if name != nil && name.Ref.SourceIndex != holeFile {
		w.markNamesValue(name.Ref)
		name.Ref, _ = w.declarationHole(name.Ref)
	}
}

// step is one member of a chain.
type step struct {
	name string
	at   es.Loc
}

// chain splits a.b.c into its root and its steps, if it has few enough and all are plain names.
func chain(expr es.Expr, steps *[maxSteps]step) (root es.Expr, path []step, ok bool) {
	for first := maxSteps; ; first-- {
		var next step
		switch e := expr.Data.(type) {
		case *es.EDot:
			next, expr, ok = step{e.Name, e.NameLoc}, e.Target, e.OptionalChain == es.OptionalChainNone
		case *es.EIndex:
			next.name, ok = propertyName(e.Index)
			next.at, expr, ok = e.Index.Loc, e.Target, ok && e.OptionalChain == es.OptionalChainNone && es.IsIdentifier(next.name)
		default:
			return expr, steps[first:], true
		}
		if !ok || first == 0 {
			return expr, nil, false
		}
		steps[first-1] = next
	}
}

// joinSteps spells a path as a reference's members. Columns are counted in bytes, so it must be ASCII.
func joinSteps(root string, path []step) (string, bool) {
	for _, s := range path {
		if root == "" {
			root = s.name
		} else {
			root += "." + s.name
		}
	}
	return root, !strings.ContainsFunc(root, func(r rune) bool { return r > '~' })
}

// reference replaces a name, or a chain of members on an import or a global, with a hole.
// It reports whether it dealt with the whole expression.
func (w *walker) reference(expr *es.Expr, role object.Role) bool {
	var steps [maxSteps]step
	root, path, ok := chain(*expr, &steps)
	if !ok {
		return false
	}
	if ref, isName := identifier(root); isName && len(path) == 0 {
		l := &w.locals[w.follow(ref)]
		l.calledBare = l.calledBare || role == object.Call
		w.signs.holdsExports = w.signs.holdsExports || w.out.Kind == object.CommonJS &&
			(w.isSymbol(root, w.tree.ExportsRef) || w.isSymbol(root, w.tree.ModuleRef))
	} else if isName && w.tree.Symbols[ref.InnerIndex].Kind == es.SymbolArguments {
		return false
	}
	key := refKey{role: role, eager: w.eager, steps: uint8(len(path))}
	stand := es.Symbol{Link: es.InvalidRef, Kind: es.SymbolOther}
	if _, isMeta := root.Data.(*es.EImportMeta); isMeta {
		key.kind, key.members = object.GlobalRef, "import.meta"
	} else if ref, isName := identifier(root); !isName {
		return false
	} else if inner := w.follow(ref); w.locals[inner].symbol != object.None {
		key.index = w.symbol(ref)
		w.out.Symbols[key.index].Flags |= object.Used
		w.checkDeadZone(key.index)
		if len(path) > 0 && !w.out.Symbols[key.index].Kind.IsImport() {
			return false
		}
		stand.Flags = w.tree.Symbols[inner].Flags
	} else if symbol := &w.tree.Symbols[inner]; symbol.Kind != es.SymbolUnbound {
		if role == object.Write && len(path) == 0 {
			w.checkInnerWrite(inner)
		}
		l := &w.locals[inner]
		l.mentioned, l.escapes = true, l.escapes || role != object.Call || len(path) > 0
		return len(path) == 0
	} else {
		w.addGlobal(inner)
		w.checkGlobal(symbol.OriginalName, role == object.Write && len(path) == 0)
		w.signs.require = w.signs.require || symbol.OriginalName == "require"
		w.signs.readsMain = w.signs.readsMain || len(path) > 0 && object.NamesMain(symbol.OriginalName, path[0].name)
		if root.Data.(*es.EIdentifier).CanBeRemovedIfUnused || symbol.OriginalName == "eval" {
			return true // The link never replaces a standard global.
		}
		key.kind, key.members, stand.Kind = object.GlobalRef, symbol.OriginalName, es.SymbolUnbound
	}
	if key.members, ok = joinSteps(key.members, path); !ok {
		return false
	}
	hole := w.hole(key)
	w.stand[hole.InnerIndex] = stand
	// New nodes, because the parser shares some between several places.
	expr.Data = &es.EIdentifier{Ref: hole}
	for _, s := range path {
		expr.Data = &es.EDot{Target: es.Expr{Loc: root.Loc, Data: expr.Data}, Name: s.name, NameLoc: s.at}
	}
	return true
}

// checkDeadZone keeps a part that reads a let, const or class ahead of its declaration, and so throws.
func (w *walker) checkDeadZone(symbol uint32) {
	if declared := w.tops[symbol].part; w.eager && w.out.Symbols[symbol].Kind.Lexical() &&
		declared > w.index {
		w.part.Flags |= object.Effect
	}
}

func (u *unit) addGlobal(inner uint32) {
	if !u.locals[inner].global {
		u.locals[inner].global = true
		u.out.Globals = append(u.out.Globals, u.out.AddText(u.tree.Symbols[inner].OriginalName))
	}
}
