package compile

import (
	"fmt"
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
)

// React Refresh swaps a component's code and keeps its state, provided that it calls the same hooks as
// before. So with hot replacement, a module ends by describing each of its components and hooks:
//
//	import.meta.$refresh(Counter, "Counter", "[count, setCount] = useState(0)\nuseTheme", () => [useTheme])

// hookCall is one call of a function whose name says that it is a hook.
type hookCall struct {
	part       *part
	call       *es.ECall
	text       string
	isTopLevel bool // the hook can be named outside the function that calls it
}

func isHookName(name string) bool {
	return strings.HasPrefix(name, "use") && object.StartsUpper(name[3:])
}

// noteHook records an expression that calls a hook. What names the result and what sets the first
// state count too, since an edit to either is meant to start afresh.
func (w *walker) noteHook(binding *es.Binding, value es.Expr) {
	call, isCall := value.Data.(*es.ECall)
	if !w.profile.Hot || !isCall || len(w.hooks) > 0 && w.hooks[len(w.hooks)-1].call == call {
		return
	}
	name := w.lastName(call.Target)
	if !isHookName(name) {
		return
	}
	between := func(start, end es.Loc) string {
		return strings.Join(strings.Fields(w.source.Contents[min(start.Start, end.Start):end.Start]), " ")
	}
	text := name
	if binding != nil {
		text = between(binding.Loc, value.Loc) + " " + name
	}
	if first := slices.Index([]string{"useState", "useReducer"}, name); first >= 0 && first < len(call.Args) {
		text += "(" + between(call.Args[first].Loc, call.CloseParenLoc) + ")"
	}
	w.hooks = append(w.hooks, hookCall{w.part, call, text, w.isTopLevelChain(call.Target)})
}

// isTopLevelChain reports whether an expression such as a.b means the same at the end of the module.
func (u *unit) isTopLevelChain(expr es.Expr) bool {
	root, _, isChain := chain(expr, new([maxSteps]step))
	ref, isName := identifier(root)
	return isChain && isName && u.symbol(ref) != object.None
}

// describeComponents adds the calls, once the walk has found the hooks. Installed packages are not edited.
func (w *walker) describeComponents() {
	importsReact := func(record object.Import) bool { return strings.Contains(w.out.Text(record.Specifier), "react") }
	if !w.profile.Hot || project.IsPackaged(w.Path) || w.hooks == nil && !slices.ContainsFunc(w.out.Imports, importsReact) {
		return
	}
	var calls []es.Expr
	for i := range w.parts {
		w.part = &w.parts[i]
		for _, symbol := range object.In(w.out.Numbers, w.part.Declares) {
			if call := w.describe(symbol); call.Data != nil {
				calls = append(calls, call)
			}
		}
	}
	for _, call := range calls {
		w.part = w.addPart(es.Stmt{Data: &es.SExpr{Value: call}}, object.Statement)
		w.part.Flags |= object.Effect
	}
}

// describe returns the call for a symbol of the current part, if it may be a component or a hook.
func (w *walker) describe(symbol uint32) es.Expr {
	declared := w.out.Symbols[symbol]
	name, value := w.out.Text(declared.Name), w.initialiser(symbol)
	if named, ok := value.(*es.ECall); ok && w.isNameHole(named.Target) {
		value = named.Args[0].Data
	}
	wrapper, isCall := value.(*es.ECall)
	if declared.Flags&object.Default != 0 && isCall {
		name = "Default"
	}
	if !object.StartsUpper(name) && !isHookName(name) || !isCall && !isFunction(value) && declared.Kind != object.Function && declared.Kind != object.Class {
		return es.Expr{}
	}
	// In memo(observer(props => …)), the function is a component of its own.
	for depth := 1; isCall && len(wrapper.Args) > 0; depth++ {
		inner := &wrapper.Args[0]
		if wrapper, isCall = inner.Data.(*es.ECall); isFunction(inner.Data) {
			*inner = w.refreshCall(*inner, fmt.Sprint(name, "/", depth))
		}
	}
	subject := nameExpr(w.tops[symbol].ref)
	w.expr(&subject, object.Read)
	return w.refreshCall(subject, name)
}

func isFunction(value es.E) bool {
	switch value.(type) {
	case *es.EArrow, *es.EFunction:
		return true
	}
	return false
}

func (u *unit) isNameHole(expr es.Expr) bool {
	id, ok := expr.Data.(*es.EIdentifier)
	return ok && id.Ref.SourceIndex == holeFile && u.out.Refs[id.Ref.InnerIndex].Kind == object.NameOpen
}

// refreshCall describes a value by the hooks of the current part. The call returns the value.
func (w *walker) refreshCall(subject es.Expr, name string) es.Expr {
	var signature []string
	hooks := es.EArray{IsSingleLine: true}
	for _, hook := range w.hooks {
		if hook.part != w.part {
			continue
		}
		if signature = append(signature, hook.text); hook.isTopLevel {
			hooks.Items = append(hooks.Items, hook.call.Target)
		}
	}
	call := &es.ECall{
		Target: es.Expr{Data: &es.EDot{Target: es.Expr{Data: &es.EImportMeta{}}, Name: "$refresh"}},
		Kind:   es.TargetWasOriginallyPropertyAccess,
		Args:   []es.Expr{subject, stringExpr(name), stringExpr(strings.Join(signature, "\n")), thunk(es.Loc{}, &hooks)},
	}
	if strings.Contains(w.source.Contents, "@refresh reset") {
		call.Args = append(call.Args, es.Expr{Data: &es.EBoolean{Value: true}})
	}
	w.expr(&call.Target, object.Call)
	return es.Expr{Loc: subject.Loc, Data: call}
}
