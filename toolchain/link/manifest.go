package link

import (
	"encoding/json"
	"slices"
)

// Entry is the files that a page needs for one entry point.
type Entry struct {
	Name    string
	Script  *File   // nil if the entry is a style sheet
	Imports []*File // the scripts that it loads at once
	Styles  []*File
}

func (l *layout) entryFiles(c *chunk) Entry {
	entry := Entry{Name: c.loader.root().name, Script: c.script}
	if l.ownRuntime && l.runtimeHome.script != nil && (l.needsRuntime(c) || slices.ContainsFunc(c.loader.run, func(dep *chunk) bool {
		return slices.Contains(dep.providers, l.runtimeHome)
	})) {
		entry.Imports = append(entry.Imports, l.runtimeHome.script)
	}
	for _, needed := range append(slices.Clone(c.loader.run), c) {
		if needed != c && c.script != nil {
			entry.Imports = append(entry.Imports, needed.script)
		}
		if needed.sheet != nil {
			entry.Styles = append(entry.Styles, needed.sheet)
		}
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
	describe := func(files ...*File) []file {
		list := []file{}
		for _, f := range files {
			list = append(list, file{f.Path, f.Integrity()})
		}
		return list
	}
	manifest := map[string]entry{}
	for _, e := range entries {
		described := entry{Module: isModule, Imports: describe(e.Imports...), Styles: describe(e.Styles...)}
		if e.Script != nil {
			described.Script = &describe(e.Script)[0]
		}
		manifest[e.Name] = described
	}
	text, _ := json.MarshalIndent(manifest, "", "  ")
	return append(text, '\n')
}
