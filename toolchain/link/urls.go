package link

import (
	"strconv"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// How code names the files that are not chunks: assets and workers.

// isPublic reports whether a new URL() leads under the public path. In Node it names a file to read.
func (l *layout) isPublic() bool {
	return l.opts.Platform == "browser" && (l.opts.PublicPath != "auto" || l.movesFiles)
}

// urlOf is the expression for a URL object that names an output file.
func (l *layout) urlOf(file, suffix string) snippet {
	if l.opts.Format == "esm" && !l.isPublic() {
		return l.js("new URL(%,~import.meta.url)", late(func(from *chunk) string { return spell.Quote(relativeURL(from.path, file, true) + suffix) }))
	}
	return l.js("new URL(%(%))", l.finder(l.isPublic()), spell.Quote(spell.URLPath(file)+suffix))
}

// assetAddress is the default export of a copied file.
func (l *layout) assetAddress(m *module) snippet {
	switch file := l.files.asset(m); {
	case l.opts.PublicPath != "auto" && l.opts.BaseURI == "" && !l.movesFiles:
		return l.js("%", spell.Quote(l.opts.PublicPath+spell.URLPath(file)))
	case l.opts.PublicPath == "auto" && l.opts.Format == "esm" && !l.movesFiles:
		return l.js("%.href", l.urlOf(file, ""))
	default:
		return l.js("%(%)", l.finder(true), spell.Quote(spell.URLPath(file)))
	}
}

func (l *layout) newURL(m *module, index uint32) snippet {
	record, target := &m.Object.Imports[index], m.Targets[index]
	if to := l.target(m, index); to != nil && to.form != external {
		return l.urlOf(l.files.asset(to), target.Suffix)
	} else if target.Path == "" {
		return l.js("new URL(%,~%)", spell.Quote(m.Object.Text(record.Specifier)), l.ownURL())
	}
	file, problems := l.files.worker(target.Path, record.Flags&object.ModuleWorker != 0, m.locate(m.Object.Spans[index]))
	l.problems = append(l.problems, problems...)
	if file == "" {
		return l.js("new URL(%)", l.ownURL()) // A worker that starts another of itself.
	}
	if !l.linked {
		return l.urlOf(file, target.Suffix)
	}
	// The name has a hash, so it belongs with the table of chunks.
	name := l.generate(l.runtime, workerAddress, target.Path+target.Suffix+" "+strconv.Itoa(int(record.Flags&object.ModuleWorker)))
	l.made(name).value = l.js("%", spell.Quote(spell.URLPath(file)+target.Suffix))
	return l.js("new URL(%(%))", l.finder(l.isPublic()), name)
}

// ownURL is import.meta.url. A classic script cannot ask for its URL after it has run.
func (l *layout) ownURL() snippet {
	if l.opts.Format == "esm" {
		return l.scriptURL()
	}
	return l.js("%.url", l.generate(l.runtime, hostValue, "import_meta"))
}
