package link

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// bindRequests binds import() and new URL(), which name files.
func (l *layout) bindRequests() {
	l.eachDynamicImport(func(_ *module, record *object.Import, _ *root) {
		l.hinted = l.hinted || l.linked && record.Flags&(object.Prefetch|object.Preload) != 0 && l.opts.Platform == "browser"
		l.prioritised = l.prioritised || record.Flags&(object.HighPriority|object.LowPriority) != 0
	})
	type request struct {
		m     *module
		index uint32
		b     *binding
	}
	var requests []request
	for _, m := range l.modules {
		if l.chunkOf[m.id] == nil {
			continue
		}
		l.eachLiveRef(m, func(ref *object.Ref, b *binding) {
			if ref.Kind == object.ImportRef {
				requests = append(requests, request{m, ref.Index, b})
			}
		})
	}
	// A namespace that one import() gets as an object must be the one that all get.
	for _, r := range requests {
		for _, to := range l.targets(r.m, r.index) {
			if r.m.Object.Imports[r.index].Kind == object.Dynamic && to.form != external {
				root := l.dynamicRoot(r.m, r.index, to)
				l.viewed[root.view] = l.viewed[root.view] || l.inPlace(r.m, root) || !l.exportsDirectly(root) && !l.copiesExports(root)
			}
		}
	}
	for _, r := range requests {
		switch record := &r.m.Object.Imports[r.index]; {
		case record.Flags&object.Glob != 0:
			l.made(r.b.symbol).value = l.patternValue(r.m, r.index)
		case record.Kind == object.Dynamic:
			*r.b = codeBinding(l.dynamicImport(r.m, r.index, l.target(r.m, r.index)), 0)
		case record.Kind == object.URL || record.Kind == object.Worker:
			*r.b = codeBinding(l.newURL(r.m, r.index), 0)
		}
	}
}

// isOnlyImported reports whether nothing but the loading of its chunk gives a root's namespace.
func (l *layout) isOnlyImported(r *root) bool {
	return r.module.form == esModule && len(l.starsOf(r.module).dynamic) == 0 &&
		!l.escapes[r.view] && !l.viewed[r.view] && !l.loadableOf[r.index].onDemand
}

// exportsDirectly reports whether the host's namespace for a root's chunk can stand for the module's.
func (l *layout) exportsDirectly(r *root) bool { return !l.linked && l.isOnlyImported(r) }

// copiesExports reports whether a linked root's exports are final once it has run, so that its
// namespace can hold their values. That takes much less code than one that follows changes.
func (l *layout) copiesExports(r *root) bool {
	return l.linked && l.isOnlyImported(r) && !slices.ContainsFunc(l.viewExports(r.view), func(e export) bool {
		return l.isLiveValue(e.target) || l.isExternal(e.symbol) || l.flags(e.symbol)&object.Pinned != 0
	})
}

// startRoot is the expression that runs a root whose code is there, and gives what import() does.
func (l *layout) startRoot(r *root) snippet {
	switch m := r.module; {
	case l.async[m.id]:
		return l.js("%(%).then(()~=>~%)", l.helper("evaluate"), l.start(m), r.view)
	case l.lazy[m.id]:
		return l.js("(%(),~%)", l.start(m), r.view)
	}
	return l.js("%", r.view)
}

func (l *layout) dynamicImport(importer *module, index uint32, to *module) snippet {
	record := &importer.Object.Imports[index]
	switch {
	case to == nil && l.opts.Platform != "node":
		return l.js("%(()~=>~%(%))", l.helper("soon"), l.helper("notFound"), spell.Quote(importer.Object.Text(record.Specifier)))
	case to == nil:
		return l.js("import(%)", spell.Quote(importer.Object.Text(record.Specifier)))
	case to.form == external && l.opts.Globals[to.Path] != "" && (l.opts.Format == "iife" || l.opts.Format == "umd"):
		return l.js("%(()~=>~%(%))", l.helper("soon"), l.helper("fromCommonJS"), l.requireCall(to, false))
	case to.form == external && record.Attributes != (object.Text{}):
		return l.js("import(%,~{~with:~%~})", spell.Quote(to.Path), importer.Object.Text(record.Attributes))
	case to.form == external:
		return l.js("import(%)", spell.Quote(to.Path))
	}

	r := l.dynamicRoot(importer, index, to)
	if l.inPlace(importer, r) {
		return l.js("%(()~=>~%)", l.helper("soon"), l.startRoot(r))
	}
	group, from := l.loadableOf[r.index], l.chunkOf[importer.id]
	var code snippet
	switch {
	case l.linked:
		code = l.linkedImport(from, group.chunk, record.Flags)
	case l.opts.Format == "cjs":
		code = l.js("%(()~=>~require(%))", l.helper("soon"), l.pathTo(from, group.chunk))
	default:
		code = l.js("import(%)", l.pathTo(from, group.chunk))
	}
	if !l.linked && l.viewed[r.view] {
		code = l.js("%.then(m~=>~m.%)", code, viewKey)
	}
	if group.onDemand {
		code = l.js("%.then(m~=>~m[%]())", code, slices.Index(group.roots, r))
	}
	return code
}

// viewKey is the export by which a native chunk hands over what import() gives, if that is not its own namespace.
const viewKey = "$"

func (l *layout) linkedImport(from, to *chunk, flags object.ImportFlags) snippet {
	load := l.helper("load")
	if l.hinted {
		load = l.helper("loadWithHints")
		for kind, flag := range []object.ImportFlags{object.Preload, object.Prefetch} {
			if flags&flag != 0 && !slices.Contains(from.hints[kind], to) {
				from.hints[kind] = append(from.hints[kind], to)
			}
		}
	}
	switch {
	case flags&object.HighPriority != 0:
		return l.js(`%(%(%,~"high"))`, load, l.helper("prioritise"), idOf(to))
	case flags&object.LowPriority != 0:
		return l.js(`%(%(%,~"low"))`, load, l.helper("prioritise"), idOf(to))
	}
	return l.js("%(%)", load, idOf(to))
}

func idOf(c *chunk) late { return func(*chunk) string { return strconv.Itoa(c.id) } }

// pathTo is the quoted specifier by which one chunk's file imports another's.
func (l *layout) pathTo(from, to *chunk) late {
	from.mentions = append(from.mentions, to)
	return func(from *chunk) string { return spell.Quote(relativeURL(from.path, to.path, l.opts.Format == "esm")) }
}

var punctuation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\pL\d_]+`) })

// requestedName fills in a webpackChunkName. As in webpack, each match of a pattern gets a name of its own.
func requestedName(name string, importer *module, index uint32, to *module) string {
	matches := importer.Targets[index].Matches
	number := slices.IndexFunc(matches, func(match graph.Match) bool { return match.Module == to.Module })
	if number < 0 {
		return name
	}
	if !strings.Contains(name, "[request]") && !strings.Contains(name, "[index]") {
		name += "[index]"
	}
	fixed, _, _ := strings.Cut(importer.Object.Text(importer.Object.Imports[index].Specifier), "*")
	request := strings.TrimPrefix(matches[number].Specifier, fixed[:strings.LastIndexByte(fixed, '/')+1])
	return strings.NewReplacer("[request]", punctuation().ReplaceAllString(request, "-"), "[index]", strconv.Itoa(number)).Replace(name)
}

// patternValue is the function that a require() or import() of a pattern calls.
func (l *layout) patternValue(m *module, index uint32) snippet {
	isImport := m.Object.Imports[index].Kind == object.Dynamic
	var entries []snippet
	for i, to := range l.targets(m, index) {
		var code snippet
		if isImport {
			code = l.dynamicImport(m, index, to)
		} else {
			code = l.requireCall(to, false)
		}
		entries = append(entries, l.js("%:~()~=>~%", spell.Quote(m.Targets[index].Matches[i].Specifier), code))
	}
	if isImport {
		return l.js("%({~%~},~1)", l.helper("choose"), l.list(entries))
	}
	return l.js("%({~%~})", l.helper("choose"), l.list(entries))
}
