package link

import (
	"encoding/json"
	"slices"
)

const manifestName = "manifest.json"

// Entry is the files that a page needs for one entry point.
type Entry struct {
	Name    string
	Script  *File   // nil if the entry is a style sheet
	Imports []*File // the scripts that it loads at once
	Styles  []*File
}

func (l *layout) entryFiles(c *chunk) Entry {
	entry := Entry{Name: c.loader.root().name, Script: c.script}
	if r := c.loader.root(); r.ofPage {
		entry.Name = r.source().Path // A page may have several.
	}
	if l.ownRuntime && l.runtimeHome.script != nil && (l.needsRuntime(c) || slices.ContainsFunc(c.loader.run, func(dep *chunk) bool {
		return slices.Contains(dep.providers, l.runtimeHome)
	})) {
		entry.Imports = append(entry.Imports, l.runtimeHome.script)
	}
	for _, needed := range c.loader.run {
		if c.script != nil {
			entry.Imports = append(entry.Imports, needed.script)
		}
	}
	for _, s := range l.sheetsOf[c.loader] {
		entry.Styles = append(entry.Styles, s.file)
	}
	return entry
}

// manifestOf returns the text of manifest.json, which docs/outputs.md describes.
func manifestOf(entries []Entry, isModule bool) []byte {
	type file struct {
		File      string `json:"file"`
		Integrity string `json:"integrity"`
	}
	type entry struct {
		Script  *file  `json:"script,omitempty"`
		Module  bool   `json:"module"`
		Imports []file `json:"imports"`
		Styles  []file `json:"styles"`
	}
	describe := func(before []file, files ...*File) []file {
		list := append([]file{}, before...)
		for _, f := range files {
			list = append(list, file{f.Path, f.Integrity()})
		}
		return list
	}
	manifest := map[string]entry{}
	for _, e := range entries {
		// A script and a style sheet may have one name.
		described := manifest[e.Name]
		described.Imports, described.Styles = describe(described.Imports, e.Imports...), describe(described.Styles, e.Styles...)
		if e.Script != nil {
			described.Script, described.Module = &describe(nil, e.Script)[0], isModule
		}
		manifest[e.Name] = described
	}
	text, _ := json.MarshalIndent(manifest, "", "  ")
	return append(text, '\n')
}
