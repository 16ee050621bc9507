package link

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/spell"
)

// binding is what fills a reference's holes: a symbol, other code, or if neither the global as written.
type binding struct {
	symbol symbol
	steps  uint8 // how many of the reference's members it stands for too
	done   bool
	*bindingExtra
}

// bindingExtra holds what few bindings have.
type bindingExtra struct {
	member  string
	code    snippet // an expression that needs no parentheses, except after new
	through *hop
	whole   symbol // for a field, the object that it is part of
}

func (b *binding) extra() bindingExtra {
	if b.bindingExtra == nil {
		return bindingExtra{}
	}
	return *b.bindingExtra
}

// eachSymbol visits the symbols that the binding's text mentions.
func (b *binding) eachSymbol(visit func(symbol)) {
	if b.bindingExtra != nil && b.code != nil {
		b.code.eachSymbol(visit)
	} else if b.symbol != 0 {
		visit(b.symbol)
	}
}

func (code snippet) eachSymbol(visit func(symbol)) {
	for i := range code {
		if code[i].symbol != 0 {
			visit(code[i].symbol)
		}
	}
}

func codeBinding(code snippet, steps uint8) binding {
	return binding{steps: steps, done: true, bindingExtra: &bindingExtra{code: code}}
}

// binder binds references, each when it is first asked for.
type binder struct {
	*exporter
	bindings []binding // by the program's reference number
	defines  map[string]string
	entries  []*graph.Module
	// Whether the program sets where chunks and assets are, so that their URLs cannot be fixed.
	movesFiles bool
	usesCache  bool // the program looks at require.cache, or at other modules' objects
	readsMain  bool // and at the entry's, through require.main
	// Whether constants may be copied to other modules, which must not change the hashes of other chunks.
	inlines bool
}

func bind(p *program, entries []*graph.Module) *binder {
	b := &binder{
		exporter: &exporter{
			program: p, imported: make([]target, p.firstGenerated), stars: map[*module]*starIndex{},
			searches: map[search]bool{}, relays: map[*module]bool{}, detected: map[*module]map[string]bool{},
		},
		bindings: make([]binding, p.refSum), defines: map[string]string{}, entries: entries,
	}
	for _, name := range slices.Sorted(maps.Keys(p.opts.LinkDefine)) {
		var value bytes.Buffer
		if json.Compact(&value, []byte(p.opts.LinkDefine[name])) != nil {
			p.report(diag.Errorf(diag.Location{}, "the value of the link define %s is not JSON: %s", name, p.opts.LinkDefine[name]).
				WithHint(`A string needs its quotes, which a shell may have removed: %s='"text"'.`, name))
		}
		b.defines[name] = "(" + spell.JSON(value.String()) + ")"
	}
	b.inlines = p.opts.Treeshake && (p.opts.InlineDynamicImports || !strings.Contains(chunkTemplate(p.opts), "[hash]") || !b.maySplit())
	someLackLoaders := slices.ContainsFunc(p.modules, (*module).lacksLoader)
	for _, m := range p.modules {
		if m.Targets == nil {
			continue
		}
		if someLackLoaders || m.Object.Kind == object.CSS {
			b.checkTargets(m)
		}
		b.checkImports(m)
	}
	return b
}

// maySplit reports whether the program can come to more than one chunk.
func (b *binder) maySplit() bool {
	return len(b.entries) > 1 || len(b.opts.ManualChunks) > 0 || slices.ContainsFunc(b.modules, func(m *module) bool {
		return m.Targets != nil && slices.ContainsFunc(m.Object.Imports, func(record object.Import) bool {
			return record.Kind == object.Entry || record.Kind == object.Dynamic
		})
	})
}

func (m *module) lacksLoader() bool { return m.has(object.NoLoader) || m.Object.Kind == object.HTML }

// checkTargets reports imports of files that cannot play the part that is asked of them.
func (b *binder) checkTargets(m *module) {
	for i, record := range m.Object.Imports {
		for _, to := range b.targets(m, uint32(i)) {
			at := func() diag.Location { return m.locate(m.Object.Spans[i]) }
			switch {
			case record.Kind == object.URL || record.Kind == object.RequireResolve || to.form == external:
			case record.Kind == object.StyleImport && to.Object.Kind != object.CSS:
				b.report(diag.Errorf(at(), "%s is not a style sheet", to.Path).WithHint("@import takes a CSS file."))
			case to.lacksLoader():
				b.report(diag.Errorf(at(), "no loader is set for %s", to.Path).WithHint(
					"Set one for its extension, such as %s=file for its URL or %[1]s=text for its contents.", path.Ext(to.Path)))
			}
		}
	}
}

// binding returns the binding of one of a module's references.
func (b *binder) binding(m *module, index uint32) *binding {
	slot := &b.bindings[m.firstRef+int(index)]
	if !slot.done {
		switch ref := &m.Object.Refs[index]; ref.Kind {
		case object.SymbolRef:
			*slot = b.bindSymbol(m, ref)
		case object.GlobalRef:
			*slot = b.bindGlobal(m, ref)
		case object.ImportRef:
			*slot = b.bindRequest(m, ref.Index)
		}
		slot.done = true
	}
	return slot
}

func (b *binder) bindSymbol(m *module, ref *object.Ref) binding {
	declared := &m.Object.Symbols[ref.Index]
	t := target{symbol: m.symbol(ref.Index)}
	if declared.Kind.IsImport() {
		t = b.importOf(m, ref.Index)
	}
	if t.outcome == missing { // A type, or an export that is shimmed.
		return codeBinding(b.js("(void 0)"), 0)
	}
	if ref.Role == object.Write && ref.Steps == 0 && (declared.Kind.IsImport() || declared.Kind == object.Const) {
		return codeBinding(b.js("%(%).value", b.helper("constant"), b.read(t)), 0)
	}
	var whole symbol
	steps := uint8(0)
	for ; steps < ref.Steps && t.member == "" && t.symbol != 0 && whole == 0; steps++ {
		last, name := steps+1 == ref.Steps, m.Object.Step(ref, int(steps))
		if last && ref.Role == object.Write {
			break
		}
		next, isField := b.memberOf(t.symbol, name)
		if next.outcome == unsearched || next.outcome == unloaded || last && ref.Role == object.Call && !b.ignoresThis(next) {
			break
		}
		if next.outcome != found {
			b.warnUndefined(m, ref, b.owners[t.symbol], name)
			return codeBinding(b.js("(void 0)"), steps+1)
		}
		if isField {
			whole = t.symbol
		}
		for h := t.through; h != nil; h = h.next {
			next.through = &hop{h.module, next.through}
		}
		t = next
	}
	result, owner := binding{symbol: t.symbol, steps: steps}, b.owners[t.symbol]
	isEnumMember := whole != 0 && owner.Object.Kind == object.ESM
	if isEnumMember || b.inlines && b.opts.Minify && whole == 0 && b.flags(t.symbol)&object.Literal != 0 && owner != m && owner.cycle == 0 &&
		ref.Reads(int(steps)) {
		result = codeBinding(b.literal(owner.Object.Text(b.declared(t.symbol).Value), ref, steps), steps)
		result.symbol, result.whole, result.through = t.symbol, whole, t.through
	} else if t.member != "" || t.through != nil || whole != 0 {
		result.bindingExtra = &bindingExtra{member: t.member, through: t.through, whole: whole}
	}
	return result
}

// literal is a constant in a reference's place.
func (b *binder) literal(text string, ref *object.Ref, steps uint8) snippet {
	if text[0] == '-' || text[0] != '"' && (steps < ref.Steps || ref.Role != object.Read && ref.Role != object.Typeof) {
		text = "(" + text + ")"
	}
	return snippet{{text: text}}
}

// memberOf looks up a property that is known before the program runs: an export of a namespace, or a field.
func (b *binder) memberOf(s symbol, name string) (t target, isField bool) {
	owner := b.owners[s]
	if g := b.made(s); g == nil {
		if field, ok := owner.Object.Field(uint32(s-owner.firstSymbol), name); ok && owner.cycle == 0 && (b.inlines || owner.Object.Kind != object.ESM) {
			return target{symbol: owner.symbol(field), outcome: found}, true
		}
	} else if g.kind == namespaceObject && len(b.starsOf(owner).dynamic) == 0 || g.kind == nodeNamespace || g.kind == babelNamespace {
		return b.exportOf(owner, name, g.kind == nodeNamespace), false
	} else if g.kind == exportsValue && owner.wraps.has(object.StaticExports) && owner.cycle == 0 {
		return target{symbol: s, member: spell.Dot(name), outcome: found}, false
	}
	return target{}, false
}

// ignoresThis reports whether ns.f() can be f(). A live property of module.exports keeps a receiver anyway.
func (b *binder) ignoresThis(t target) bool {
	return t.outcome != found || b.flags(t.symbol)&object.IgnoresThis != 0 ||
		t.member != "" && b.made(t.symbol).kind == exportsValue
}

func (b *binder) warnUndefined(m *module, ref *object.Ref, from *module, name string) {
	if ref.Role != object.Described && ref.Role != object.Typeof && !project.IsPackaged(m.Path) {
		b.report(diag.Warnf("import-is-undefined", m.locate(m.Object.SymbolSpan(ref.Index)),
			"%s has no export named %q, so reading it from this namespace gives undefined", from.Path, name).
			WithHint("%s", b.suggestExport(from, name)))
	}
}

// read is the expression for a target's value.
func (p *program) read(t target) snippet { return p.js("%%", t.symbol, t.member) }

// bindRequest binds require(). The other requests name files, and are bound once there are chunks.
func (b *binder) bindRequest(m *module, index uint32) binding {
	record, to := &m.Object.Imports[index], b.target(m, index)
	specifier := spell.Quote(m.Object.Text(record.Specifier))
	switch {
	case record.Flags&object.Glob != 0:
		return binding{symbol: b.generate(m, patternFunction, strconv.Itoa(int(index)))}
	case record.Kind != object.Require && record.Kind != object.RequireResolve:
		return binding{}
	case record.Kind == object.RequireResolve && b.opts.Platform == "node" && (to == nil || to.form == external):
		return codeBinding(b.js("%.resolve(%)", b.hostRequire(), specifier), 0)
	case to == nil && b.opts.Platform == "node":
		return codeBinding(b.js("%(%)", b.hostRequire(), specifier), 0)
	case to == nil:
		return codeBinding(b.js("%(%)", b.helper("notFound"), specifier), 0)
	case record.Kind == object.RequireResolve:
		return codeBinding(b.js("(%)", spell.Quote(to.Path)), 0)
	}
	return codeBinding(b.requireCall(to, record.Flags&object.Optional != 0), 0)
}
