package link

import "rules_jsld/toolchain/object"

// findHeld marks the symbols that are used other than by calling them from their own chunk.
func (l *layout) findHeld() {
	l.held = make([]bool, len(l.owners))
	hold := func(s symbol) { l.held[s] = true }
	holdAll := func(exports []export) {
		for _, export := range exports {
			hold(export.symbol)
		}
	}
	for _, m := range l.modules {
		l.eachLiveRef(m, func(ref *object.Ref, b *binding) {
			isCall := ref.Role == object.Call && ref.Steps == b.steps && b.bindingExtra == nil
			if b.symbol != 0 && b.symbol < l.firstGenerated && ref.Role != object.Declare &&
				(!isCall || l.chunkOf[m.id] != l.chunkOf[l.owners[b.symbol].id]) {
				hold(b.symbol)
			} else if b.bindingExtra != nil {
				b.code.eachSymbol(hold)
			}
		})
		for _, i := range m.pinned {
			hold(l.importOf(m, i).symbol)
		}
	}
	for _, g := range l.generated {
		if holdAll(g.exports); g.kind == requireFunction && g.owner.form == esModule {
			if required := l.requiredValue(g.owner).symbol; required < l.firstGenerated {
				hold(required)
			}
		}
	}
	for _, r := range l.roots {
		holdAll(r.exports)
	}
}

// hoistFunctions writes the function declarations of some modules ahead of all else, when minifying.
// Those that are only called become arrows, and the declarations that they stood between join up.
func (l *layout) hoistFunctions(c *chunk, b *block, modules []*module, of form) {
	if !l.opts.Minify {
		return
	}
	// In a cycle of files, a function can be called before its file has run.
	isEarly := !l.linked && (c.cycle != 0 || l.opts.PreserveModules)
	for _, arrows := range []bool{false, true} {
		for _, m := range modules {
			if m.form != of {
				continue
			}
			l.eachLivePart(m, func(i int32, part *object.Part) {
				if part.Kind != object.FunctionDecl {
					return
				}
				s := m.firstDeclared(part)
				isArrow := part.Flags&object.Arrowable != 0 && !l.held[s] && l.flags(s)&object.Assigned == 0 && !isEarly
				if isArrow && arrows {
					b.add(piece{module: m, part: i, text: b.open("var "), isArrow: true})
				} else if !isArrow && !arrows {
					b.part(m, i)
				}
			})
		}
	}
}
