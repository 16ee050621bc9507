package devlink

import (
	"encoding/base64"
	"encoding/json"
	"path"
	"slices"

	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/resolve"
	"rules_jsld/toolchain/sourcemap"
	"rules_jsld/toolchain/spell"
)

// helpersID names the module that holds the helpers of lowered syntax.
const helpersID = "jsld:helpers"

// module is a module as a page gets it. It never changes, so that requests can read it while a link runs.
type module struct {
	id, hash string
	json     []byte // its Definition
	style    []byte
	copies
	source

	head string // the part of the JSON that does not come from its code
}

// definition is the Definition of runtime/hot/types.d.ts, but for its hash and code.
type definition struct {
	ID         string            `json:"id"`
	Kind       string            `json:"kind"`
	Awaits     bool              `json:"awaits,omitempty"`
	AsNode     bool              `json:"asNode,omitempty"`
	Required   string            `json:"required,omitempty"`
	Imports    []string          `json:"imports,omitempty"`
	Stars      []string          `json:"stars,omitempty"`
	Requires   []string          `json:"requires,omitempty"`
	Loads      []string          `json:"loads,omitempty"`
	Forwards   [][3]string       `json:"forwards,omitempty"`
	Calls      [][2]string       `json:"calls,omitempty"`
	Detected   []string          `json:"detected,omitempty"`
	Relays     []string          `json:"relays,omitempty"`
	Specifiers map[string]string `json:"specifiers,omitempty"`
	Style      string            `json:"style,omitempty"`
}

// idOf names a module. An external's specifier may be spelled as a file's path is.
func idOf(m *graph.Module) string {
	switch m.Kind {
	case resolve.File:
		return m.Path
	case resolve.Empty:
		return "empty:" + m.Path
	}
	return "external:" + m.Path
}

// runs reports whether a module is imported, and not just copied or searched for a name.
func runs(m *graph.Module) bool { return m != nil && m.Targets != nil }

// isCommonJS includes a file without module syntax, as Node does.
func isCommonJS(o *object.Object) bool {
	return o.Kind == object.CommonJS || o.Kind == object.ESM && o.Flags&(object.Script|object.NodeESM|object.TopLevelAwait) == object.Script
}

// define makes a module, or returns the last one if that would be the same.
func (u *unit) define(from *graph.Module, last *module) *module {
	if !runs(from) || from.Object.Kind == object.HTML {
		return nil
	}
	o := from.Object
	m := &module{id: idOf(from), source: source{Module: *from}}
	m.Targets = nil // They would keep the whole graph alive.
	d := definition{ID: m.id, Kind: "module", Awaits: o.Flags&object.TopLevelAwait != 0, AsNode: o.Flags&object.NodeESM != 0}
	switch _, named := o.Export("module.exports"); {
	case from.Kind == resolve.External || from.Kind == resolve.Builtin:
		if d.Kind = "external"; u.Options.Format != "esm" {
			m.global = u.Options.Globals[from.Path]
		}
		if m.global != "" {
			d.Kind = "commonjs"
		}
	case isCommonJS(o):
		d.Kind = "commonjs"
	case o.Kind != object.ESM:
		d.Required = "default"
	case named:
		d.Required = "module.exports"
	}
	u.bindImports(from, m, &d)
	u.bindGlobals(m, &d, from)
	d.describeExports(from)
	d.describeCalls(from)
	if o.Flags&object.Addressed != 0 {
		m.address = u.copy(&m.copies, from)
	}
	if o.Kind == object.CSS {
		m.style = u.sheet(&m.copies, from)
		d.Style = string(m.style)
	}

	head, _ := json.Marshal(d)
	m.head = string(head[:len(head)-1])
	if last != nil && last.Object.Checksum() == o.Checksum() && last.head == m.head && last.address == m.address && slices.Equal(last.requests, m.requests) {
		return last
	}
	code := m.splice(false).Code()
	m.hash = spell.Hash(head, code, o.Source)
	m.json = append(make([]byte, 0, len(head)+len(code)*9/8+32), m.head+`,"hash":"`+m.hash+`","code":`...)
	m.json = append(sourcemap.AppendQuoted(m.json, string(code)), '}')
	return m
}

// describeExports gives the runtime what it needs to tell whether two export * statements agree on a name.
func (d *definition) describeExports(from *graph.Module) {
	o, firstName := from.Object, map[uint32]string{}
	for _, export := range o.Exports {
		name := o.Text(export.Name)
		if d.Kind != "module" {
			d.Detected = append(d.Detected, name)
		} else if symbol := &o.Symbols[export.Symbol]; symbol.Kind.IsImport() {
			original := o.Text(symbol.Value)
			if symbol.Kind == object.Namespace {
				original = "*"
			}
			if to := from.Targets[symbol.Import].Module; runs(to) {
				d.Forwards = append(d.Forwards, [3]string{name, idOf(to), original})
			}
		} else if first, isAlias := firstName[export.Symbol]; isAlias {
			d.Forwards = append(d.Forwards, [3]string{name, d.ID, first})
		} else {
			firstName[export.Symbol] = name
		}
	}
	for i, target := range from.Targets {
		if record := &o.Imports[i]; record.Kind == object.Require && record.Flags&object.Star != 0 && runs(target.Module) {
			d.Relays = append(d.Relays, idOf(target.Module))
		}
	}
}

// sheet returns a style sheet's text, with those that it imports and its source map.
func (u *unit) sheet(files *copies, m *graph.Module) []byte {
	s := link.NewSplicer(true)
	u.Sheet(s, m, func(m *graph.Module, index uint32) string { return u.markupURL(files, m, index) })
	code := append(s.Code(), "/*# sourceMappingURL=data:application/json;base64,"...)
	return append(base64.StdEncoding.AppendEncode(code, rooted(s.Map())), " */\n"...)
}

// rooted makes a map's sources the same files wherever the map is.
func rooted(sourceMap []byte) []byte {
	return append([]byte(`{"sourceRoot":"jsld:///",`), sourceMap[1:]...)
}

// copies is the files that something names by URL.
type copies struct {
	copied []string // their paths
	files  map[string][]byte
}

// copy returns the URL of a file. It has a hash, so that what names the file changes when the file does.
func (u *unit) copy(into *copies, m *graph.Module) string {
	data := link.CopiedBytes(m.Object)
	if data == nil {
		data = []byte{} // An empty file is still a file.
	}
	name := Reserved + "files/" + spell.Hash(data) + "/" + path.Base(m.Path)
	if into.files == nil {
		into.files = map[string][]byte{}
	}
	into.copied, into.files[name] = append(into.copied, m.Path), data
	return u.url(name)
}

func (c *Config) url(name string) string { return URL(c.Base, name) }

// markupURL returns the URL that stands for a file in a style sheet or a page.
func (u *unit) markupURL(files *copies, m *graph.Module, index uint32) string {
	switch target := m.Targets[index]; {
	case target.Module == nil || target.Module.Kind != resolve.File:
		return m.Object.Text(m.Object.Imports[index].Specifier)
	case target.Module.Object.DataURL != (object.Text{}):
		return target.Module.Object.Text(target.Module.Object.DataURL)
	default:
		return u.copy(files, target.Module) + target.Suffix
	}
}

// describeCalls lists the imports that are named like components and called as plain functions, which React does not refresh.
func (d *definition) describeCalls(from *graph.Module) {
	o := from.Object
	if project.IsPackaged(from.Path) {
		return
	}
	for i := range o.Refs {
		ref := &o.Refs[i]
		if ref.Kind != object.SymbolRef || ref.Role != object.Call && ref.Role != object.New || !o.Symbols[ref.Index].Kind.IsImport() {
			continue
		}
		symbol := &o.Symbols[ref.Index]
		written, exported := o.Text(symbol.Name), o.Text(symbol.Value)
		if symbol.Kind == object.Namespace && ref.Steps > 0 {
			written, exported = o.Step(ref, 0), o.Step(ref, 0)
		}
		if to := from.Targets[symbol.Import].Module; runs(to) && !project.IsPackaged(to.Path) && object.StartsUpper(written) {
			d.Calls = append(d.Calls, [2]string{idOf(to), exported})
		}
	}
}
