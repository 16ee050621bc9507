package link

import (
	"fmt"
	"slices"
	"strings"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// sheetUse is one appearance of a style sheet, or of the @layer statements ahead of its imports.
type sheetUse struct {
	module     *module
	conditions string // the at-rules around it, each ended by a NUL
	layersOnly bool
}

// expandImports replaces each @import with what it names. Of the same sheet under the same
// conditions the last appearance decides, so the search goes backwards and keeps the first that it meets.
func (p *program) expandImports(sheets []*module) (uses []sheetUse, externals []string) {
	seen := map[sheetUse]bool{}
	var open []*module
	var visit func(m *module, conditions string)
	visit = func(m *module, conditions string) {
		use := sheetUse{module: m, conditions: conditions}
		if seen[use] || slices.Contains(open, m) {
			return
		}
		seen[use], uses, open = true, append(uses, use), append(open, m)
		for i, record := range slices.Backward(m.Object.Imports) {
			switch to := p.target(m, uint32(i)); {
			case record.Kind != object.StyleImport || to == nil:
			case to.form == external:
				rule := `@import "` + escapeCSS(to.Path+m.Targets[i].Suffix) + `" ` + m.Object.Text(record.Attributes)
				externals = append(externals, strings.TrimSpace(rule)+";")
			default:
				visit(to, conditions+m.Object.Text(record.Members))
			}
		}
		uses, open = append(uses, sheetUse{m, conditions, true}), open[:len(open)-1]
	}
	for _, m := range slices.Backward(sheets) {
		visit(m, "")
	}
	slices.Reverse(uses)
	slices.Reverse(externals)
	return uses, externals
}

// escapeCSS spells the inside of a string in ASCII, which means the same whatever the page's encoding.
func escapeCSS(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' {
			fmt.Fprintf(&out, `\%x `, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// renderSheet writes a CSS file.
func (l *layout) renderSheet(out *sheet) {
	s := l.newSplicer(l.chunkOf[out.modules[0].id])
	modules := l.spliceSheets(s, out.modules, func(m *module, index uint32) string { return l.markupURL(m, index, out.pattern, false) })
	s.endLine()
	s.writeLicences(modules)
	out.sizes = s.sizes
	out.file, out.sourceMap = s.finish(strings.ReplaceAll(out.pattern, hashSlot, l.hashOf(s, modules)), "/*# sourceMappingURL=", " */\n")
}

// spliceSheets writes style sheets with those that they import, and returns them all. url says where an import's file is.
func (p *program) spliceSheets(s *splicer, sheets []*module, url func(m *module, index uint32) string) (modules []*module) {
	uses, externals := p.expandImports(sheets)
	for _, rule := range externals {
		s.write(rule + p.spaced("\n"))
	}
	for _, use := range uses {
		m, part := use.module, int32(len(use.module.Object.Parts)-1)
		if modules = append(modules, m); use.layersOnly {
			part--
		}
		if partSize(m, part) == 0 {
			continue
		}
		if !p.opts.Minify {
			s.write("/* " + strings.ReplaceAll(m.Path, "*/", "* /") + " */\n")
		}
		s.write(strings.ReplaceAll(use.conditions, "\x00", p.spaced("~{\n")))
		s.part(m, part, func(ref uint32, _ int) {
			s.code = append(s.code, escapeCSS(url(m, m.Object.Refs[ref].Index))...)
		})
		s.write(p.spaced("\n" + strings.Repeat("}\n", strings.Count(use.conditions, "\x00"))))
	}
	return modules
}

// markupURL returns the URL that stands for a file in a style sheet or a page.
func (l *layout) markupURL(m *module, index uint32, from string, isPage bool) string {
	switch to := l.target(m, index); {
	case to == nil || to.form == external:
		return m.Object.Text(m.Object.Imports[index].Specifier)
	case to.Object.DataURL != (object.Text{}):
		return to.Object.Text(to.Object.DataURL)
	case isPage:
		return l.publicURL(from, l.files.asset(to)) + m.Targets[index].Suffix
	default:
		return relativeURL(from, l.files.asset(to), true) + m.Targets[index].Suffix
	}
}

// publicURL is how a page names an output file.
func (l *layout) publicURL(page, file string) string {
	if l.opts.PublicPath == "auto" {
		return relativeURL(page, file, true)
	}
	return l.opts.PublicPath + spell.URLPath(file)
}
