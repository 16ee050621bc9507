package action

import (
	"context"
	"path"
	"path/filepath"

	"rules_jsld/toolchain/diag"
)

// manifest is all that the link knows of a target. Its paths are logical, unless they say otherwise.
type manifest struct {
	Label string   `json:"label"`
	Deps  []string `json:"deps,omitempty"` // the labels of its direct dependencies, which may form a cycle

	// Objects are relative to the manifest's own folder, so that no configuration's name is in them.
	Objects []string `json:"objects,omitempty"`
	// Mount is the folder that the paths in those objects start from. It is set for an npm package,
	// so that one object can stand for several installed copies.
	Mount string `json:"mount,omitempty"`

	// Root is the folder of the package that the target offers to those that depend on it, if any.
	Root string `json:"root,omitempty"`
	// Name is what they import it by, if not the name in the package.json there.
	Name string `json:"name,omitempty"`

	TSConfig string            `json:"tsconfig,omitempty"`
	Configs  map[string]string `json:"configs,omitempty"` // the text of its tsconfig files and package.json
}

// runManifest writes a target's manifest.
func runManifest(_ context.Context, c *call) diag.List {
	m := manifest{Configs: map[string]string{}}
	config := c.configFlags()
	c.flags.StringVar(&m.Label, "label", "", "The target's label.")
	c.flags.StringArrayVar(&m.Deps, "dep", nil, "The label of a direct dependency.")
	c.flags.StringArrayVar(&m.Objects, "object", nil, "One of the target's object files.")
	c.flags.StringVar(&m.Name, "package-name", "", "The name to import the target by.")
	folder := c.flags.String("folder", "", "The folder of the target's BUILD file.")
	packageRoot := c.flags.String("package", "", "An npm package's folder or package.json.")
	if err := c.parse(); err != nil {
		return failure(err)
	}
	for i, file := range m.Objects {
		relative, err := filepath.Rel(path.Dir(c.out), file)
		if err != nil {
			return failure(err)
		}
		m.Objects[i] = filepath.ToSlash(relative)
	}
	switch {
	case *packageRoot != "":
		m.Root = packageFolder(*packageRoot)
		m.Mount = m.Root
	case config.packageJSON != "":
		m.Root = path.Dir(logicalPath(config.packageJSON))
	case m.Name != "":
		m.Root = path.Clean(*folder)
	}
	m.TSConfig = logicalPath(config.tsconfig)
	for _, file := range config.files() {
		if file != config.tsconfig && path.Ext(file) != ".json" {
			continue // The rest of a package that the tsconfig extends.
		}
		text, err := c.read(file)
		if err != nil {
			return failure(err)
		}
		m.Configs[logicalPath(file)] = string(text)
	}
	return c.writeJSON(m)
}
