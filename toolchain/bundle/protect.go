package bundle

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/resolve"
)

// notingFS notes the path of each file that is read.
type notingFS struct {
	resolve.FS
	paths *sync.Map
}

func (n notingFS) ReadFile(path string) ([]byte, error) {
	n.paths.Store(path, nil)
	return n.FS.ReadFile(path)
}

// protectInputs fails if writing files to a folder would replace a module, or anything else that was read.
func (b *Builder) protectInputs(dir string, files []*link.File, modules []string) error {
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(b.root, dir)
	}
	// Inputs go by their real paths. Letter case is folded, as the file system may do.
	replaced := map[string][]string{}
	for _, f := range files {
		if real, err := filepath.EvalSymlinks(filepath.Join(dir, f.Path)); err == nil {
			relative, _ := filepath.Rel(strings.ToLower(b.root), strings.ToLower(real))
			key := filepath.ToSlash(relative)
			replaced[key] = append(replaced[key], real)
		}
	}
	if len(replaced) == 0 {
		return nil
	}
	inputs := slices.Clip(modules)
	for path := range b.consulted.Range {
		inputs = append(inputs, path.(string))
	}
	for _, input := range inputs {
		for _, output := range replaced[strings.ToLower(input)] {
			if sameFile(filepath.Join(b.root, input), output) {
				return diag.Errorf(diag.Location{File: input}, "the bundle would overwrite this file, which is one of its sources").
					WithHint("Choose another --outdir, or another file for --report or --cpuprofile.")
			}
		}
	}
	return nil
}

// protectOutputs fails if a file is one of those that have been written to a folder.
func protectOutputs(file, dir string, outputs []*link.File) error {
	if slices.ContainsFunc(outputs, func(f *link.File) bool { return sameFile(file, filepath.Join(dir, f.Path)) }) {
		return diag.Errorf(diag.Location{File: file}, "the report or profile would overwrite this file, which is part of the bundle").
			WithHint("Choose another file for --report or --cpuprofile.")
	}
	return nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
