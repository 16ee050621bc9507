package link

import (
	"encoding/json"
	"maps"
	"slices"

	"rules_jsld/toolchain/object"
)

const metafileName = "metafile.json"

// metafile describes a build in esbuild's format, for the tools that read it.
type metafile struct {
	Inputs  map[string]metaInput  `json:"inputs"`
	Outputs map[string]metaOutput `json:"outputs"`
}

type metaInput struct {
	Bytes   int          `json:"bytes"`
	Imports []metaImport `json:"imports"`
	Format  string       `json:"format,omitempty"`
}

type metaImport struct {
	Path     string `json:"path"`
	Kind     string `json:"kind"`
	External bool   `json:"external,omitempty"`
	Original string `json:"original,omitempty"`
}

type metaShare struct {
	BytesInOutput int `json:"bytesInOutput"`
}

type metaOutput struct {
	Bytes      int                  `json:"bytes"`
	Inputs     map[string]metaShare `json:"inputs"`
	Imports    []metaImport         `json:"imports"`
	Exports    []string             `json:"exports"`
	EntryPoint string               `json:"entryPoint,omitempty"`
	CSSBundle  string               `json:"cssBundle,omitempty"`
}

var metaKinds = [...]string{
	object.Static: "import-statement", object.Require: "require-call", object.Dynamic: "dynamic-import",
	object.RequireResolve: "require-resolve", object.URL: "url-token", object.Worker: "url-token",
	object.StyleImport: "import-rule", object.Entry: "entry-point",
}

func metafileOf(layouts []*layout, files []*File) []byte {
	meta := metafile{Inputs: map[string]metaInput{}, Outputs: map[string]metaOutput{}}
	for _, f := range files {
		meta.Outputs[f.Path] = newMetaOutput(f, nil)
	}
	for _, l := range layouts {
		for _, m := range l.modules {
			if m.form != external && m.form != interop && m != l.runtime {
				meta.Inputs[m.Path] = l.describeInput(m)
			}
		}
		for source, f := range l.files.assets {
			meta.Outputs[f.Path].Inputs[source] = metaShare{f.Size()}
		}
		for _, s := range l.sheets {
			meta.Outputs[s.file.Path] = l.describeSheet(s)
		}
		for _, c := range l.written {
			if c.script != nil {
				meta.Outputs[c.path] = l.describeChunk(c)
			}
		}
	}
	text, _ := json.MarshalIndent(meta, "", "  ")
	return append(text, '\n')
}

func newMetaOutput(f *File, sizes map[*module]int) metaOutput {
	output := metaOutput{Bytes: f.Size(), Inputs: map[string]metaShare{}, Imports: []metaImport{}, Exports: []string{}}
	for m, size := range sizes {
		if m.Targets != nil {
			output.Inputs[m.Path] = metaShare{size}
		}
	}
	return output
}

func (l *layout) describeInput(m *module) metaInput {
	input := metaInput{Bytes: len(m.Object.SourceText()) + m.Object.Payload.Len(), Imports: []metaImport{}}
	if m.Object.Kind <= object.CommonJS {
		input.Format = map[form]string{esModule: "esm", commonJS: "cjs"}[m.form]
	}
	for i := range m.Targets {
		record := &m.Object.Imports[i]
		for _, to := range l.targets(m, uint32(i)) {
			if to != l.runtime {
				input.Imports = append(input.Imports, metaImport{to.Path, metaKinds[record.Kind], to.form == external, m.Object.Text(record.Specifier)})
			}
		}
	}
	return input
}

func (l *layout) describeChunk(c *chunk) metaOutput {
	output := newMetaOutput(c.script, c.sizes)
	for _, dep := range l.nativeDeps(c) {
		if dep.script != nil {
			output.add(metaImport{Path: dep.path, Kind: metaKinds[object.Static]})
		}
	}
	for _, m := range c.modules {
		if m.Object.Kind != object.CSS {
			l.addAssets(&output, m)
		}
		for _, n := range l.needs[m.id] {
			if n.module.form == external {
				output.add(metaImport{Path: n.module.Path, Kind: metaKinds[object.Static], External: true})
			}
		}
		for _, r := range l.loads[m] {
			if !l.inPlace(m, r) {
				output.add(metaImport{Path: l.loadableOf[r.index].chunk.path, Kind: metaKinds[object.Dynamic]})
			}
		}
	}
	for _, export := range c.public {
		output.Exports = append(output.Exports, export.name)
	}
	if c.loader != nil {
		output.EntryPoint = c.loader.root().module.Path
	}
	if sheets := l.sheetsOf[c.loader]; sheets != nil {
		output.CSSBundle = sheets[len(sheets)-1].file.Path
	}
	return output
}

func (l *layout) describeSheet(s *sheet) metaOutput {
	output := newMetaOutput(s.file, s.sizes)
	for _, m := range slices.SortedFunc(maps.Keys(s.sizes), byID) {
		l.addAssets(&output, m)
	}
	if c := l.chunkOf[s.modules[0].id]; c.isSheetEntry() {
		output.EntryPoint = c.loader.root().module.Path
	}
	return output
}

// addAssets lists the copied files that a module names.
func (l *layout) addAssets(output *metaOutput, m *module) {
	if f := l.files.assets[m.Path]; f != nil && m.has(object.Addressed) {
		output.add(metaImport{Path: f.Path, Kind: "file-loader"})
	}
	for i := range m.Targets {
		if to := l.target(m, uint32(i)); to != nil && m.Object.Imports[i].Kind == object.URL && l.files.assets[to.Path] != nil {
			output.add(metaImport{Path: l.files.assets[to.Path].Path, Kind: metaKinds[object.URL]})
		}
	}
}

func (o *metaOutput) add(imported metaImport) {
	if !slices.Contains(o.Imports, imported) {
		o.Imports = append(o.Imports, imported)
	}
}
