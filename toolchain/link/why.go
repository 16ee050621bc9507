package link

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/spell"
)

// reasons records, for each thing that the shaker keeps, the first thing that needed it.
type reasons map[cause]cause

func (r *reasons) note(kept, because cause) {
	if r == nil {
		return
	}
	if _, known := (*r)[kept]; !known {
		(*r)[kept] = because
	}
}

func (r *reasons) forget() {
	if r != nil {
		clear(*r)
	}
}

// Why explains what keeps a module in the bundle, or with MODULE#name one of its exports.
// The module is named by its path, or by the end of that.
func (l *Linker) Why(ctx context.Context, host graph.Host, query string) (string, diag.List) {
	s, problems := l.main().shake(ctx, host, &reasons{})
	if problems.Failed() {
		return "", problems
	}
	path, name := query, ""
	if at := strings.LastIndexAny(query, "#./"); at >= 0 && query[at] == '#' { // A path may hold a # too.
		path, name = query[:at], query[at+1:]
	}
	path = strings.TrimPrefix(path, "./")
	var matches []*module
	for _, m := range s.modules {
		if m.form != interop && m != s.runtime && (m.Path == path || strings.HasSuffix(m.Path, "/"+path)) {
			if matches = append(matches, m); m.Path == path {
				matches = []*module{m}
				break
			}
		}
	}
	switch len(matches) {
	case 0:
		return fmt.Sprintf("%s is not in the bundle: nothing that the entry points use leads to it.\n", path), nil
	case 1:
	default:
		return "", diag.List{diag.Errorf(diag.Location{}, "%s could mean %s or %s", path, matches[0].Path, matches[1].Path).
			WithHint("Give more of the path.")}
	}

	m := matches[0]
	kept, isKept := s.firstKept(m)
	if name != "" {
		t := s.exportOf(s.asESM(m), name, true)
		if t.outcome != found {
			return "", diag.List{diag.Errorf(diag.Location{}, "%s has no export named %q", m.Path, name).WithHint("%s", s.suggestExport(m, name))}
		}
		if kept, isKept = (cause{symbol: t.symbol}), s.isLive(t.symbol); !isKept && m.form == commonJS {
			kept, isKept = s.firstKept(m)
		}
	}
	if !isKept {
		return fmt.Sprintf("%s is not in the bundle: nothing uses it, and it has no side effect that is kept.\n", query), nil
	}
	return query + " is in the bundle:\n" + strings.Join(s.explain(kept, map[[2]cause]string{}), "\n") + "\n", nil
}

// firstKept returns the part of a module with the shortest explanation, or else the module.
func (s *shaker) firstKept(m *module) (kept cause, isKept bool) {
	shortest := 0
	s.eachLivePart(m, func(i int32, _ *object.Part) {
		if part := (cause{module: m, part: i + 1}); shortest == 0 || len(s.chain(part)) < shortest {
			kept, shortest = part, len(s.chain(part))
		}
	})
	if shortest == 0 {
		return cause{module: m}, s.included[m.id] && m.Object.Kind != object.ESM || m.form == external
	}
	return kept, true
}

// chain follows causes from something that is kept back to an entry.
func (s *shaker) chain(kept cause) (list []cause) {
	for seen := map[cause]bool{}; kept != (cause{}) && !seen[kept]; {
		seen[kept], list = true, append(list, kept)
		if next := (*s.why)[kept]; next == kept {
			kept = cause{module: kept.module}
		} else {
			kept = next
		}
	}
	return list
}

// explain describes a chain, one line a link. Chains share most of their links, which described remembers.
func (s *shaker) explain(kept cause, described map[[2]cause]string) (lines []string) {
	var previous cause
	for _, link := range s.chain(kept) {
		line, known := described[[2]cause{previous, link}]
		if !known {
			line = s.describeLink(previous, link)
			described[[2]cause{previous, link}] = line
		}
		if previous = link; line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// describeLink says how one link of a chain keeps the one before, if that is worth a line.
func (s *shaker) describeLink(previous, link cause) string {
	switch m := link.module; {
	case link.root != nil && link.root.isEntry:
		return fmt.Sprintf("  %s is an entry point", link.root.module.Path)
	case link.root != nil:
		return fmt.Sprintf("  %s is loaded by import()", link.root.module.Path)
	case link.symbol != 0 && s.made(link.symbol) != nil && s.made(link.symbol).kind == namespaceObject:
		return fmt.Sprintf("  the namespace of %s holds every export", s.owners[link.symbol].Path)
	case link.part != 0:
		at := m.locate(object.Span{Start: m.Object.Layouts[link.part-1].Start})
		verb := "is kept"
		if previous.symbol != 0 {
			verb = "uses " + s.nameOf(previous.symbol)
		} else if previous.part != 0 {
			verb = "makes an object that the line above touches"
		}
		if (*s.why)[link] == link {
			verb += ", and has a side effect"
		}
		text := strings.TrimSpace(at.LineText[min(at.Column, len(at.LineText)):])
		return fmt.Sprintf("  %s:%d %s\n      %s", m.Path, at.Line, verb, strings.ToValidUTF8(text[:min(len(text), 100)], ""))
	case m != nil && previous.module != nil && previous.part == 0 && m.form != interop:
		return fmt.Sprintf("  %s imports %s", m.Path, previous.module.Path)
	}
	return ""
}

// pathInfo returns what the pathinfo option adds to a module's label.
func (l *layout) pathInfo(m *module) (info string) {
	if !l.opts.Pathinfo {
		return ""
	}
	var unused []string
	for _, export := range m.Object.Exports {
		if export.Symbol != object.None && !m.Object.Symbols[export.Symbol].Kind.IsImport() && !l.isLive(l.importOf(m, export.Symbol).symbol) {
			unused = append(unused, spell.Export(m.Object.Text(export.Name)))
		}
	}
	if slices.Sort(unused); unused != nil {
		info += "\n// unused exports: " + strings.Join(unused, ", ")
	}
	if m.form == commonJS {
		info += "\n// wrapped: it is CommonJS"
	} else if l.lazy[m.id] {
		info += "\n// wrapped: " + strings.Trim(spell.Quote(l.lazyBecause[m]), `"`)
	}
	return info
}
