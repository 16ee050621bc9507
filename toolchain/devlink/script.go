package devlink

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"rules_jsld/runtime"
	"rules_jsld/toolchain/spell"
)

// Script is an entry's file: the runtime, and every module that the entry can reach, as text to evaluate on demand.
type Script struct {
	Version string // changes whenever a page that runs the script has something to do

	base, name     string
	entry, refresh string // ids
	modules        []*module
	workers        []string
	isWorker       bool
	exports        []string
	global         string

	fixed  string // stands for what cannot change without a reload
	sheets map[string]string
}

// Placeholder returns a script to serve while there is no site. It shows errors, and reloads once there is one.
func Placeholder(base, name string) *Script { return &Script{base: URL(base, ""), name: name} }

func (s *Script) seal(site *Site) {
	s.sheets, s.fixed = site.sheets, s.fixed+s.entry+s.refresh+strings.Join(s.exports, ",")
	for _, worker := range site.workersFrom(s) {
		s.fixed += worker.digest()
	}
	s.Version = spell.Hash([]byte(s.digest()+s.fixed), []byte(strings.Join(slices.Sorted(maps.Values(s.sheets)), "")))
}

func (s *Script) digest() string {
	hashes := make([]byte, 0, 8*len(s.modules))
	for _, m := range s.modules {
		hashes = append(hashes, m.hash...)
	}
	return spell.Hash(hashes)
}

// Write writes the script's text.
func (s *Script) Write(to io.Writer) error {
	w := bufio.NewWriterSize(to, 256<<10)
	head, _ := json.Marshal(map[string]any{
		"base": s.base, "reserved": Reserved, "name": s.name, "path": spell.URLPath(s.name), "version": s.Version,
		"entry": s.entry, "refresh": s.refresh, "isWorker": s.isWorker, "global": s.global,
	})
	if s.exports != nil {
		w.WriteString("const [entry] = await ")
	}
	fmt.Fprintf(w, "((script) => {\n%s\nreturn launch(script);\n})(%s,\"modules\":", runtime.Hot(), head[:len(head)-1])
	writeModules(w, s.modules)
	w.WriteString("});\n")
	for i, name := range s.exports {
		fmt.Fprintf(w, "const export%d = entry%s;\nexport { export%[1]d as %[3]s };\n", i, spell.Dot(name), spell.Quote(name))
	}
	return w.Flush()
}

func writeModules(w io.Writer, modules []*module) {
	separator := "[\n"
	for _, m := range modules {
		_, _ = io.WriteString(w, separator)
		_, _ = w.Write(m.json)
		separator = ",\n"
	}
	if modules == nil {
		_, _ = io.WriteString(w, "[")
	}
	_, _ = io.WriteString(w, "]")
}

// Update returns what takes a page from an older script to this one, as the JSON of an Update.
// It is nil if only a reload can.
func (s *Script) Update(old *Script) json.RawMessage {
	if s.fixed != old.fixed {
		return nil
	}
	var changed []*module
	var had map[string]bool
	for i, m := range s.modules {
		if i < len(old.modules) && old.modules[i] == m {
			continue
		}
		if had == nil {
			had = make(map[string]bool, len(old.modules))
			for _, m := range old.modules {
				had[m.hash] = true
			}
		}
		if !had[m.hash] {
			changed = append(changed, m)
		}
	}
	sheets := maps.Clone(s.sheets)
	maps.DeleteFunc(sheets, func(url, hash string) bool { return old.sheets[url] == hash })
	head, _ := json.Marshal(map[string]any{"version": s.Version, "sheets": sheets})

	var update strings.Builder
	fmt.Fprintf(&update, `%s,"modules":`, head[:len(head)-1])
	writeModules(&update, changed)
	return json.RawMessage(update.String() + "}")
}
