package link

import (
	"slices"
	"strconv"

	"rules_jsld/toolchain/object"
)

// bindRequests binds import() and new URL(), which name files.
func (l *layout) bindRequests() {
	l.eachDynamicImport(func(_ *module, record *object.Import, _ *root) {
		l.hinted = l.hinted || l.linked && record.Flags&(object.Prefetch|object.Preload) != 0 && l.opts.Platform == "browser"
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
				l.viewed[root.view] = l.viewed[root.view] || l.inPlace(r.m, root) || !l.exportsDirectly(root)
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

// exportsDirectly reports whether the host's namespace for a root's chunk can stand for the module's.
func (l *layout) exportsDirectly(r *root) bool {
	return !l.linked && r.module.form == esModule && len(l.starsOf(r.module).dynamic) == 0 &&
		!l.escapes[r.view] && !l.viewed[r.view] && !l.loadableOf[r.index].onDemand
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
		return l.js("%(()~=>~%(%))", l.helper("soon"), l.helper("notFound"), quote(importer.Object.Text(record.Specifier)))
	case to == nil:
		return l.js("import(%)", quote(importer.Object.Text(record.Specifier)))
	case to.form == external && l.opts.Globals[to.Path] != "" && (l.opts.Format == "iife" || l.opts.Format == "umd"):
		return l.js("%(()~=>~%(%))", l.helper("soon"), l.helper("fromCommonJS"), l.requireCall(to, false))
	case to.form == external && record.Attributes != (object.Text{}):
		return l.js("import(%,~{~with:~%~})", quote(to.Path), importer.Object.Text(record.Attributes))
	case to.form == external:
		return l.js("import(%)", quote(to.Path))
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
		return l.js(`%(%,~"high")`, load, idOf(to))
	case flags&object.LowPriority != 0:
		return l.js(`%(%,~"low")`, load, idOf(to))
	}
	return l.js("%(%)", load, idOf(to))
}

func idOf(c *chunk) late { return func(*chunk) string { return strconv.Itoa(c.id) } }

// pathTo is the quoted specifier by which one chunk's file imports another's.
func (l *layout) pathTo(from, to *chunk) late {
	from.mentions = append(from.mentions, to)
	return func(from *chunk) string { return quote(relativeURL(from.path, to.path, l.opts.Format == "esm")) }
}

// patternValue is the function that a require() or import() of a pattern calls.
func (l *layout) patternValue(m *module, index uint32) snippet {
	isImport := m.Object.Imports[index].Kind == object.Dynamic
	var entries []snippet
	for i, to := range l.targets(m, index) {
		code := l.requireCall
		if isImport {
			code = func(to *module, _ bool) snippet { return l.dynamicImport(m, index, to) }
		}
		entries = append(entries, l.js("%:~()~=>~%", quote(m.Targets[index].Matches[i].Specifier), code(to, false)))
	}
	if isImport {
		return l.js("%({~%~},~1)", l.helper("choose"), l.list(entries))
	}
	return l.js("%({~%~})", l.helper("choose"), l.list(entries))
}

// hasPlainURLs reports whether a file's URL can be found from the module that names it, with no runtime.
func (l *layout) hasPlainURLs() bool {
	return l.opts.Format == "esm" && l.opts.PublicPath == "auto" && !l.movesFiles
}

// urlOf is the expression for a URL object that names an output file.
func (l *layout) urlOf(file, suffix string) snippet {
	if l.hasPlainURLs() {
		return l.js("new URL(%,~import.meta.url)", late(func(from *chunk) string { return quote(relativeURL(from.path, file, true) + suffix) }))
	}
	return l.js("new URL(%(%))", l.helper("urlOf"), quote(escapePath(file)+suffix))
}

// assetAddress is the default export of a copied file.
func (l *layout) assetAddress(m *module) snippet {
	file := l.files.asset(m)
	if l.opts.PublicPath != "auto" && l.opts.BaseURI == "" && !l.movesFiles {
		return l.js("%", quote(l.opts.PublicPath+escapePath(file)))
	}
	return l.js("%.href", l.urlOf(file, ""))
}

func (l *layout) newURL(m *module, index uint32) snippet {
	record, target := &m.Object.Imports[index], m.Targets[index]
	if to := l.target(m, index); to != nil && to.form != external {
		return l.urlOf(l.files.asset(to), target.Suffix)
	} else if target.Path == "" {
		return l.js("new URL(%,~%)", quote(m.Object.Text(record.Specifier)), l.scriptURL())
	}
	file, problems := l.files.worker(target.Path, record.Flags&object.ModuleWorker != 0, m.locate(m.Object.Spans[index]))
	l.problems = append(l.problems, problems...)
	if file == "" {
		return l.js("new URL(%)", l.scriptURL()) // A worker that starts another of itself.
	}
	if !l.linked || l.chunkOf[m.id].isEntry() {
		return l.urlOf(file, target.Suffix)
	}
	// The name has a hash, so it belongs with the table of chunks.
	address := l.generate(l.runtime, workerAddress, file+target.Suffix)
	l.made(address).value = l.js("%(%)", l.helper("urlOf"), quote(escapePath(file)+target.Suffix))
	return l.js("new URL(%)", address)
}
