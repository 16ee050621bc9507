package link

import (
	"html"

	"rules_jsld/toolchain/object"
)

// pageWriter fills the holes of an HTML entry.
type pageWriter struct {
	*layout
	page      page
	file      string
	mentioned map[*File]bool
}

// renderPage writes an HTML entry, with its scripts and style sheets under their final names.
func (l *layout) renderPage(p page, file string) *File {
	s, w := &splicer{layout: l}, pageWriter{l, p, file, map[*File]bool{}}
	s.part(p.module, 0, func(index uint32, _ int) { s.code = append(s.code, w.fill(&p.Object.Refs[index])...) })
	return NewFile(file, s.code)
}

// fill gives a file's URL, the attributes that load an entry, or the tags that go ahead of that entry.
func (w *pageWriter) fill(ref *object.Ref) string {
	o := w.page.Object
	record, to := &o.Imports[ref.Index], w.target(w.page.module, ref.Index)
	if record.Kind == object.URL {
		return html.EscapeString(w.markupURL(w.page.module, ref.Index, w.file, true))
	}
	if to == nil || to.form == external {
		url := `="` + html.EscapeString(o.Text(record.Specifier)) + `"`
		if ref.Role == object.Declare {
			return ""
		} else if record.Flags&object.ModuleScript != 0 {
			return `type="module" src` + url
		}
		return "href" + url
	}
	entry := w.entryFiles(w.loadableOf[w.entryOf(to).index].chunk)
	switch {
	case ref.Role == object.Declare:
		return w.tagsBefore(entry, o.Text(record.Attributes))
	case entry.Script == nil:
		return w.attributes("href", entry.Styles[0])
	case w.opts.Format == "esm":
		return `type="module" ` + w.attributes("src", entry.Script)
	}
	return classicScript + w.attributes("src", entry.Script)
}

// classicScript makes a script run when a module would, and be decoded as one would.
const classicScript = `defer charset="utf-8" `

// tagsBefore loads what a script needs at once, unless the page already does. Each tag gets the script's nonce.
func (w *pageWriter) tagsBefore(entry Entry, nonce string) (tags string) {
	if entry.Script == nil {
		w.mentioned[entry.Styles[0]] = true
		return ""
	}
	add := func(open, name, end string, files ...*File) {
		for _, f := range files {
			if !w.mentioned[f] {
				w.mentioned[f] = true
				tags += open + w.attributes(name, f) + nonce + end + "\n"
			}
		}
	}
	add(`<link rel="stylesheet" `, "href", ">", entry.Styles...)
	for _, f := range entry.Imports {
		if w.opts.Loading() == "import" && (w.opts.Format == "esm" || f != w.runtimeHome.script) {
			add(`<link rel="modulepreload" `, "href", ">", f)
		} else {
			add("<script "+classicScript, "src", "></script>", f)
		}
	}
	return tags
}

func (w *pageWriter) attributes(name string, f *File) string {
	text := name + `="` + html.EscapeString(w.publicURL(w.file, f.Path)) + `"`
	if w.opts.Integrity {
		text += ` integrity="` + f.Integrity() + `"`
	}
	if w.opts.Crossorigin != "none" {
		text += ` crossorigin="` + w.opts.Crossorigin + `"`
	} else if w.opts.Integrity {
		text += ` crossorigin="anonymous"`
	}
	return text
}
