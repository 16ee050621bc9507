package link

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/parallel"
	"rules_jsld/toolchain/spell"
)

// output is a chunk's files.
type output struct {
	text     snippet
	pattern  string // its path, before the hash is filled in
	path     string
	hash     string
	embedded string // the text of a runtime that has no file

	fragments []*fragment
	sources   map[*module]int // the indexes in the map that the fragments use

	script, sourceMap *File
	sizes             map[*module]int
}

func (c *chunk) isHashed() bool { return strings.Contains(c.pattern, hashSlot) }

// nameTemplate returns the template of a chunk's files, and what stands for [name] in it.
func (l *layout) nameTemplate(c *chunk) (template, name string) {
	if !c.isEntry() {
		return chunkTemplate(l.opts), safeName(c.name)
	}
	switch r := c.loader.root(); {
	case r.ofPage && l.opts.EntryNames == "[name]":
		return chunkTemplate(l.opts), safeName(r.name)
	case r.ofPage || l.opts.PreserveModules && !r.named:
		return l.opts.EntryNames, safeName(c.name)
	default:
		return l.opts.EntryNames, r.name
	}
}

// reserveNames gives each chunk the pattern of its file's name, entries first.
func (l *layout) reserveNames() {
	for _, c := range slices.Concat(l.entries, l.written) {
		if c.pattern != "" {
			continue
		}
		template, name := l.nameTemplate(c)
		extension := ".js"
		if c.isSheetEntry() {
			extension = ".css"
		}
		c.pattern = l.files.reserve(template, name, extension)
		c.path = c.pattern
		if c.isEntry() && !c.loader.root().ofPage && c.pattern != patternOf(template, name)+extension {
			l.report(diag.Errorf(diag.Location{File: c.loader.root().module.Path}, "another entry point is also written to %s", strings.ReplaceAll(template, "[name]", name)+extension).
				WithHint("Give one of them another name, as NAME=PATH, and keep [name] in the template for entry names."))
		}
	}
}

// nameRuntime names a runtime's own file. Pages load a linked one by name, as they do an entry.
func (l *layout) nameRuntime() {
	c, template := l.runtimeHome, chunkTemplate(l.opts)
	if l.linked {
		template = l.opts.EntryNames
	}
	c.pattern = l.files.reserve(template, c.name, ".js")
	c.path = c.pattern
}

// hasScript reports whether a chunk has a JavaScript file.
func (l *layout) hasScript(c *chunk) bool {
	return !c.isSheetEntry() && (c != l.runtimeHome || !l.embedsRuntime())
}

// render writes the scripts of the chunks that changed, and of those that hold their names.
func (l *layout) render(changed []*chunk) {
	for _, c := range changed {
		if c.classic != nil {
			l.renderClassic(c)
		}
	}
	if !l.linked && slices.ContainsFunc(l.written, func(c *chunk) bool { return slices.ContainsFunc(c.mentions, (*chunk).isHashed) }) {
		l.renderCascade()
		return
	}
	// The largest first, so that no core is left alone with it at the end.
	changed = slices.Clone(changed)
	slices.SortStableFunc(changed, func(a, b *chunk) int { return len(b.text) - len(a.text) })
	var plain, entries []*chunk
	for _, c := range changed {
		if !l.linked || !c.isEntry() && c != l.runtimeHome {
			plain = append(plain, c)
		} else if c != l.runtimeHome {
			entries = append(entries, c)
		}
	}
	parallel.Each(plain, func(c *chunk) { l.renderScript(c, "") })
	if !l.linked {
		return
	}
	if home := l.runtimeHome; home != nil && (len(plain) > 0 || slices.Contains(changed, home)) {
		if l.renderScript(home, ""); l.ownRuntime {
			entries = l.entries
		}
	}
	parallel.Each(entries, func(c *chunk) { l.renderScript(c, "") })
}

// renderCascade names chunks that name each other, perhaps in a cycle. Each gets a hash of its own
// text and of the text of all that it leads to.
func (l *layout) renderCascade() {
	for _, c := range l.written {
		c.path = c.pattern
	}
	own := make([]string, len(l.chunks))
	parallel.Each(l.written, func(c *chunk) { own[c.index] = l.hashOf(l.splice(c), c.modules) })
	for _, c := range l.written {
		reached := []*chunk{c}
		seen := map[*chunk]bool{c: true}
		var hashes []byte
		for i := 0; i < len(reached); i++ {
			hashes = append(hashes, own[reached[i].index]...)
			for _, next := range reached[i].mentions {
				if !seen[next] {
					seen[next], reached = true, append(reached, next)
				}
			}
		}
		c.hash = spell.Hash(hashes)
		c.path = strings.ReplaceAll(c.pattern, hashSlot, c.hash)
	}
	parallel.Each(l.written, func(c *chunk) { l.renderScript(c, c.hash) })
}

func (l *layout) newSplicer(c *chunk) *splicer {
	s := &splicer{layout: l, chunk: c}
	if l.opts.Maps() {
		s.maps = &mapBuilder{firstSource: map[*module]int{}}
	}
	if l.opts.Metafile {
		s.sizes = map[*module]int{}
	}
	return s
}

var onlyComments = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\s|(?://|#!).*|/\*(?:[^*]|\*+[^*/])*\*+/)*$`) })

func (l *layout) splice(c *chunk) *splicer {
	s := l.newSplicer(c)
	if !l.hasScript(c) {
		s.snippet(c.text)
		return s
	}
	var source *module
	if c.isEntry() {
		source = c.loader.root().source()
	} else if l.opts.PreserveModules && len(c.modules) > 0 {
		source = c.modules[0]
	}
	if source != nil && source.Object.Hashbang != (object.Text{}) && !strings.HasPrefix(l.opts.Banner, "#!") {
		s.write(source.Object.Text(source.Object.Hashbang) + "\n")
	}
	if l.opts.Banner != "" {
		s.write(l.opts.Banner + "\n")
	}
	if source != nil && source.Object.Directives != (object.Text{}) {
		s.write(source.Object.Text(source.Object.Directives) + l.spaced("\n"))
	}
	// After a banner's code, "use strict" would be no directive, and a bracket could call that code.
	isFenced := l.opts.Banner != "" && !l.isModuleFile(c) && !onlyComments().MatchString(l.opts.Banner)
	if isFenced {
		s.write(l.spaced(";(()~=>~{\n"))
	}
	if s.chunkText(); isFenced {
		s.write("})();")
	}
	s.endLine()
	s.writeLicences(slices.DeleteFunc(slices.Clone(c.modules), func(m *module) bool { return m.Object.Kind == object.CSS }))
	if l.opts.Footer != "" {
		s.write(l.opts.Footer + "\n")
	}
	return s
}

func (s *splicer) endLine() {
	if len(s.code) > 0 && s.code[len(s.code)-1] != '\n' {
		s.write("\n")
	}
}

func (s *splicer) writeLicences(modules []*module) {
	seen := map[string]bool{}
	for _, m := range modules {
		if m.Object.Licences == (object.Text{}) {
			continue
		}
		for _, text := range m.Object.List(m.Object.Licences) {
			if !seen[text] {
				seen[text] = true
				s.write(text + "\n")
			}
		}
	}
}

// hashOf is a file's content hash. Its map is named after it, so what the map holds counts too.
func (l *layout) hashOf(s *splicer, modules []*module) string {
	var sources []byte
	if s.maps != nil {
		for _, m := range modules {
			if _, mapped := s.maps.firstSource[m]; mapped {
				sources = append(binary.LittleEndian.AppendUint64(sources, m.Object.Checksum()), m.Path...)
			}
		}
	}
	return spell.Hash(append(s.pieces(), sources, []byte(l.opts.Sourcemap))...)
}

func (l *layout) renderScript(c *chunk, hash string) {
	s := l.splice(c)
	if !l.hasScript(c) {
		c.embedded = string(s.code)
		return
	}
	if hash == "" {
		c.hash = l.hashOf(s, c.modules)
	}
	c.path = strings.ReplaceAll(c.pattern, hashSlot, c.hash)
	if l.linked && l.isClassic() && !c.isEntry() && c != l.runtimeHome {
		s.earlier, s.code = nil, bytes.Join(s.pieces(), nil) // Fragments are kept, so they must not change.
		for range max(1, strings.Count(c.pattern, hashSlot)) {
			copy(s.code[bytes.Index(s.code, []byte(hashMark)):], c.hash)
		}
	}
	c.sizes = s.sizes
	c.script, c.sourceMap = s.finish(c.path, "//# sourceMappingURL=", "\n")
}

// finish makes the file and its map, which a comment between the given delimiters leads to.
func (s *splicer) finish(file, open, end string) (code, sourceMap *File) {
	code = &File{Path: file, pieces: s.pieces()}
	if s.maps == nil {
		return code, nil
	}
	sourceMap = &File{Path: file + ".map", Hidden: s.opts.Sourcemap == "hidden", pieces: s.maps.pieces()}
	switch s.opts.Sourcemap {
	case "linked":
		code.pieces = append(code.pieces, []byte(open+spell.URLPath(path.Base(sourceMap.Path))+end))
	case "inline":
		encoded := base64.StdEncoding.AppendEncode([]byte(open+"data:application/json;base64,"), bytes.Join(sourceMap.pieces, nil))
		code.pieces, sourceMap = append(code.pieces, encoded, []byte(end)), nil
	}
	return code, sourceMap
}
