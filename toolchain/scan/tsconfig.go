package scan

import (
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/resolve"
)

// recorder notes the files that a resolver reads.
type recorder struct {
	*resolve.Tree
	read []string
}

func (r *recorder) ReadFile(file string) ([]byte, error) {
	r.read = append(r.read, file)
	return r.Tree.ReadFile(file)
}

// bases returns the files and packages that it takes to load a tsconfig and those that it refers to.
func (r *repository) bases(tsconfig string) (needs []Import) {
	files := &recorder{Tree: r.tree}
	var packages []string
	resolver := resolve.New(files, resolve.Config{Package: func(importer, name string) (string, bool) {
		folder, found := r.findPackage(importer, name)
		if member, _ := r.declares(importer, name); folder == unfetched {
			needs = append(needs, Import{Specifier: name, Package: name, Member: member})
		} else {
			packages = append(packages, folder)
		}
		return folder, found
	}})
	for queue, i := []string{tsconfig}, 0; i < len(queue); i++ {
		config, err := resolver.LoadTSConfig(queue[i])
		if err != nil {
			continue // It is reported for the sources that it governs.
		}
		for _, reference := range config.References {
			if r.exists[reference] && !slices.Contains(queue, reference) {
				queue = append(queue, reference)
			}
		}
	}
	for _, file := range files.read {
		incidental := path.Base(file) == "package.json" && !slices.Contains(packages, path.Dir(file))
		if file != tsconfig && !incidental && !strings.HasPrefix(file, unfetched) {
			needs = append(needs, Import{Specifier: file, File: file})
		}
	}
	return needs
}
