package link

import (
	"html"
	"strings"

	"rules_jsld/toolchain/object"
)

// renderPage writes an HTML entry, with its scripts and style sheets under their final names.
func (l *layout) renderPage(p page, file string) *File {
	s := &splicer{layout: l}
	mentioned := map[*File]bool{}
	attributes := func(name string, f *File) string {
		text := name + `="` + html.EscapeString(l.publicURL(file, f.Path)) + `"`
		if l.opts.Integrity {
			text += ` integrity="` + f.Integrity() + `"`
		}
		if l.opts.Crossorigin != "none" {
			text += ` crossorigin="` + l.opts.Crossorigin + `"`
		} else if l.opts.Integrity {
			text += ` crossorigin="anonymous"`
		}
		return text
	}
	var tags strings.Builder
	tag := func(open, name, end string, files []*File) {
		for _, f := range files {
			if !mentioned[f] {
				mentioned[f] = true
				tags.WriteString(open + attributes(name, f) + end + "\n")
			}
		}
	}
	s.part(p.module, 0, func(index uint32, _ int) {
		ref := &p.Object.Refs[index]
		record, to := &p.Object.Imports[ref.Index], l.target(p.module, ref.Index)
		tags.Reset()
		if record.Kind == object.URL {
			tags.WriteString(html.EscapeString(l.markupURL(p.module, ref.Index, file, true)))
		} else if to == nil || to.form == external {
			if name := map[bool]string{true: `type="module" src`, false: "href"}[record.Flags&object.ModuleScript != 0]; ref.Role != object.Declare {
				tags.WriteString(name + `="` + html.EscapeString(p.Object.Text(record.Specifier)) + `"`)
			}
		} else {
			entry := l.entryFiles(l.loadableOf[l.entryOf(to).index].chunk)
			isModule, lastSheet := l.opts.Format == "esm", len(entry.Styles)-1
			switch {
			case ref.Role == object.Declare && entry.Script == nil:
				tag(`<link rel="stylesheet" `, "href", ">", entry.Styles[:lastSheet])
			case ref.Role == object.Declare:
				tag(`<link rel="stylesheet" `, "href", ">", entry.Styles)
				if isModule {
					tag(`<link rel="modulepreload" `, "href", ">", entry.Imports)
				} else if l.opts.Loading() == "jsonp" {
					tag(`<script defer `, "src", "></script>", entry.Imports)
				} else if l.opts.RuntimeChunk == "shared" {
					tag(`<script defer `, "src", "></script>", entry.Imports[:min(1, len(entry.Imports))])
				}
			case entry.Script == nil:
				mentioned[entry.Styles[lastSheet]] = true
				tags.WriteString(attributes("href", entry.Styles[lastSheet]))
			case isModule:
				tags.WriteString(`type="module" ` + attributes("src", entry.Script))
			default:
				tags.WriteString("defer " + attributes("src", entry.Script))
			}
		}
		s.code = append(s.code, tags.String()...)
	})
	return &File{Path: file, pieces: [][]byte{s.code}}
}
