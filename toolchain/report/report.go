// Package report describes what a bundle is made of: as a page to look at, and against a budget.
package report

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/parallel"
	"rules_jsld/toolchain/project"
)

// Report is the data of page.js, whose types.d.ts describes the fields. Its lists refer to each other by index.
type Report struct {
	Name       string      `json:"name"`
	Files      []File      `json:"files"`
	Entries    []Entry     `json:"entries"`
	Modules    []Module    `json:"modules"`
	Duplicates []Duplicate `json:"duplicates"`
	Reasons    []string    `json:"reasons"`
}

// File is an output that a browser may load.
type File struct {
	Path   string  `json:"path"`
	Bytes  int     `json:"bytes"`
	Gzip   int     `json:"gzip"`
	Shares []Share `json:"shares"`
}

// Share is how much of a file one module is.
type Share struct {
	Module int `json:"module"`
	Bytes  int `json:"bytes"`
}

// Entry is an entry point, and the files that it loads at once.
type Entry struct {
	Name  string `json:"name"`
	Files []int  `json:"files"`
}

// Module is a source of which something is in the bundle.
type Module struct {
	Path    string `json:"path"`
	Package string `json:"package,omitempty"`
	Root    string `json:"root,omitempty"`
	Chain   []int  `json:"chain"`
}

// Duplicate is a package that is in the bundle more than once.
type Duplicate struct {
	Name   string `json:"name"`
	Copies []Copy `json:"copies"`
}

// Copy is one installation of a package.
type Copy struct {
	Root    string `json:"root"`
	Version string `json:"version"`
	Bytes   int    `json:"bytes"`
}

// Make links a bundle, and returns its files with their report. Both are nil if that fails.
func Make(ctx context.Context, name string, linker *link.Linker, host graph.Host) (*Report, *link.Result, diag.List) {
	bundle, problems := linker.Inspect(ctx, host)
	if bundle == nil {
		return nil, nil, problems
	}
	r := &Report{Name: name, Files: []File{}, Entries: []Entry{}, Modules: []Module{}, Reasons: []string{}}
	files := slices.DeleteFunc(slices.Clone(bundle.Files), func(f *link.File) bool {
		return len(bundle.Shares[f.Path]) == 0 && (path.Ext(f.Path) == ".map" || path.Ext(f.Path) == ".json")
	})
	r.addFiles(files, bundle)
	r.addEntries(bundle.Starts)
	r.findDuplicates(host)
	return r, bundle.Result, problems
}

func (r *Report) addFiles(files []*link.File, bundle *link.Inspection) {
	modules, reasons, indexes := map[string]int{}, map[string]int{}, make([]int, len(files))
	for i, f := range files {
		file := File{Path: f.Path, Bytes: f.Size(), Shares: []Share{}}
		for _, source := range slices.Sorted(maps.Keys(bundle.Shares[f.Path])) {
			if _, listed := modules[source]; !listed {
				m := Module{Path: source, Chain: []int{}}
				m.Root = project.InstalledAt(source)
				m.Package = project.InstalledName(m.Root)
				for _, line := range bundle.Chains[source] {
					if _, listed := reasons[line]; !listed {
						reasons[line], r.Reasons = len(r.Reasons), append(r.Reasons, strings.TrimSpace(line))
					}
					m.Chain = append(m.Chain, reasons[line])
				}
				modules[source], r.Modules = len(r.Modules), append(r.Modules, m)
			}
			file.Shares = append(file.Shares, Share{modules[source], bundle.Shares[f.Path][source]})
		}
		r.Files, indexes[i] = append(r.Files, file), i
	}
	parallel.Each(indexes, func(i int) { r.Files[i].Gzip = gzipSize(files[i]) })
}

type counter int

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}

func gzipSize(f *link.File) int {
	var size counter
	compressor, _ := gzip.NewWriterLevel(&size, gzip.BestCompression)
	_, _ = f.WriteTo(compressor) // A counter cannot fail.
	_ = compressor.Close()
	return int(size)
}

// addEntries makes one entry of those with one name, as a page's scripts and sheets have.
func (r *Report) addEntries(entries []link.Entry) {
	for _, entry := range entries {
		at := slices.IndexFunc(r.Entries, func(e Entry) bool { return e.Name == entry.Name })
		if at < 0 {
			at, r.Entries = len(r.Entries), append(r.Entries, Entry{entry.Name, []int{}})
		}
		for _, f := range slices.Concat([]*link.File{entry.Script}, entry.Imports, entry.Styles) {
			index := slices.IndexFunc(r.Files, func(file File) bool { return f != nil && file.Path == f.Path })
			if index >= 0 && !slices.Contains(r.Entries[at].Files, index) {
				r.Entries[at].Files = append(r.Entries[at].Files, index)
			}
		}
	}
}

func (r *Report) findDuplicates(host graph.Host) {
	sizes := map[string]map[string]int{} // by package and folder
	for _, file := range r.Files {
		for _, share := range file.Shares {
			if m := r.Modules[share.Module]; m.Package != "" {
				if sizes[m.Package] == nil {
					sizes[m.Package] = map[string]int{}
				}
				sizes[m.Package][m.Root] += share.Bytes
			}
		}
	}
	r.Duplicates = []Duplicate{}
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		if len(sizes[name]) < 2 {
			continue
		}
		duplicate := Duplicate{Name: name}
		for _, root := range slices.Sorted(maps.Keys(sizes[name])) {
			duplicate.Copies = append(duplicate.Copies, Copy{root, cmp.Or(versionAt(host, root), "no version"), sizes[name][root]})
		}
		r.Duplicates = append(r.Duplicates, duplicate)
	}
}

func versionAt(host graph.Host, root string) string {
	var manifest struct{ Version string }
	if o, err := host.Load(root + "/package.json"); err == nil {
		_ = json.Unmarshal([]byte(o.SourceText()), &manifest) // Then it has no version to show.
	}
	return manifest.Version
}
