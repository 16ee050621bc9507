package link

import "rules_jsld/toolchain/object"

// writeLazy writes a module whose variables and functions are in the chunk's scope, so that
// importers use them as usual, while the rest waits in its start function.
func (l *layout) writeLazy(c *chunk, m *module) {
	outside, body := c.inner, l.newBlock()
	l.label(outside, m)
	var needs []symbol
	for _, needed := range l.lazyNeeds(m) {
		needs = append(needs, l.start(needed))
	}
	isSimple := m.cycle == 0 && !l.async[m.id]
	if isSimple {
		for _, needed := range needs {
			body.statement("%()", needed)
		}
	}
	l.eachOwnValue(m, func(s symbol, value snippet) {
		if s == 0 {
			body.statement("%", value)
			return
		}
		if body.statement("%~=~%", s, value); !c.outside[s] {
			outside.declare(s, nil)
		}
	})
	l.eachLivePart(m, func(i int32, part *object.Part) {
		if part.Kind == object.FunctionDecl && !l.opts.Minify {
			outside.part(m, i)
		}
	})
	l.eachLivePart(m, func(i int32, part *object.Part) {
		if part.Kind != object.FunctionDecl {
			l.writeLazyPart(outside, body, m, i)
		}
	})

	switch {
	case isSimple:
		l.define(c, l.start(m), l.js("%(()~=>~{\n%})", l.helper("once"), body.body()))
	case m.has(object.TopLevelAwait):
		l.define(c, l.start(m), l.js("%(()~=>~[%],~async~()~=>~{\n%},~1)", l.helper("defineModule"), l.symbols(needs), body.body()))
	default:
		l.define(c, l.start(m), l.js("%(()~=>~[%],~()~=>~{\n%})", l.helper("defineModule"), l.symbols(needs), body.body()))
	}
}

// writeLazyPart declares a part's variables outside, and turns its declaration into an assignment.
func (l *layout) writeLazyPart(outside, body *block, m *module, index int32) {
	part := &m.Object.Parts[index]
	for _, declared := range object.In(m.Object.Numbers, part.Declares) {
		if s := m.symbol(declared); l.risky[s] {
			outside.declare(s, l.js("%", l.helper("uninitialised")))
		} else {
			outside.declare(s, nil)
		}
	}
	code, first := snippet{{module: m, part: index}}, m.firstDeclared(part)
	switch {
	case part.Kind == object.Statement:
		body.part(m, index)
	case part.Kind == object.ClassDecl:
		body.statement("%~=~%", first, code)
		l.restoreClassName(body, m, part)
	case part.Flags&object.Pattern != 0:
		body.statement("(%)", code)
	case part.Flags&object.Uninitialised == 0:
		body.statement("%", code)
	case l.risky[first]:
		body.statement("%~=~void 0", first)
	}
}

// guardDeadZones finds the let, const and class variables of lazy modules that code may read before
// their declarations run. As vars they would give undefined, so their reads are checked.
func (l *layout) guardDeadZones() {
	l.risky = map[symbol]bool{}
	early := earlyReads{l.shaker, map[symbol]bool{}}
	for _, m := range l.modules {
		if !l.lazy[m.id] {
			continue
		}
		early.each(m, func(running int32, s symbol, declared *object.Symbol) {
			if part := l.declaredBy[s] - 1; declared.Kind.Lexical() && l.lazy[l.owners[s].id] {
				l.risky[s] = l.risky[s] || m.cycle != 0 || part > running || part == running && declared.Kind != object.Class
			}
		})
	}
	if len(l.risky) == 0 {
		return
	}
	for _, m := range l.modules {
		l.eachLiveRef(m, func(ref *object.Ref, b *binding) {
			if l.risky[b.symbol] && ref.Role != object.Declare && b.extra().code == nil {
				code := l.value(target{symbol: b.symbol})
				if ref.Role == object.Write && ref.Steps == b.steps {
					code = l.js("%(%,~%~=>~%~=~%).value", l.helper("assignable"), b.symbol, l.parameter(m), b.symbol, l.parameter(m))
				}
				*b = codeBinding(code, b.steps)
			}
		})
	}
}

// parameter is a name for a generated function's parameter, in a module's chunk.
func (l *layout) parameter(m *module) symbol { return l.temporary(l.chunkOf[m.id], "value") }

// value is the expression that reads a target.
func (l *layout) value(t target) snippet {
	if l.risky[t.symbol] {
		return l.js("%(%)", l.helper("initialised"), t.symbol)
	}
	return l.read(t)
}
