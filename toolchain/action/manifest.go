package action

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"rules_jsld/toolchain/diag"
)

// manifest is all that the link knows of a target. Its paths are logical, unless they say otherwise.
type manifest struct {
	Label string `json:"label"`
	// KnownAs is how a BUILD file spells the label of a target in the npm extension's repository.
	KnownAs string   `json:"knownAs,omitempty"`
	Folder  string   `json:"folder,omitempty"` // of its BUILD file
	Deps    []string `json:"deps,omitempty"`   // the labels of its direct dependencies

	// Objects are relative to the manifest's own folder, so that no configuration's name is in them.
	Objects []string `json:"objects,omitempty"`
	// Mount is the folder that the paths in those objects start from. It is set for an npm package,
	// so that one object can stand for several installed copies.
	Mount string `json:"mount,omitempty"`
	// Packages is the folder of each package that a lock file lets it import. They may form a cycle.
	Packages map[string]string `json:"packages,omitempty"`

	// Root is the folder of the package that the target offers to those that depend on it, if any.
	Root string `json:"root,omitempty"`
	// Name is what they import it by, if not the name in the package.json there.
	Name string `json:"name,omitempty"`

	// Foreign marks a target of another rule set. It holds its dependencies' files with its own.
	Foreign bool              `json:"foreign,omitempty"`
	Links   map[string]string `json:"links,omitempty"` // where each of its symbolic links leads

	TSConfig string            `json:"tsconfig,omitempty"`
	Configs  map[string]string `json:"configs,omitempty"` // the text of its tsconfig files and package.json
}

// runManifest writes a target's manifest.
func runManifest(_ context.Context, c *call) diag.List {
	m := manifest{Packages: map[string]string{}, Links: map[string]string{}, Configs: map[string]string{}}
	config := c.configFlags()
	c.flags.StringVar(&m.Label, "label", "", "The target's label.")
	c.flags.StringVar(&m.KnownAs, "known-as", "", "The label as a BUILD file spells it.")
	c.flags.StringVar(&m.Folder, "folder", "", "The folder of the target's BUILD file.")
	c.flags.StringArrayVar(&m.Deps, "dep", nil, "The label of a direct dependency.")
	c.flags.StringArrayVar(&m.Objects, "object", nil, "One of the target's object files.")
	c.flags.StringVar(&m.Mount, "mount", "", "The folder that an npm package stands in.")
	c.flags.StringVar(&m.Root, "root", "", "The folder of the package that the target offers.")
	c.flags.StringVar(&m.Name, "package-name", "", "The name to import the target by.")
	c.flags.BoolVar(&m.Foreign, "foreign", false, "The target is of another rule set.")
	packages := c.flags.StringArray("imports", nil, "NAME=FOLDER, for a package that the target may import.")
	links := c.flags.StringArray("link", nil, "A symbolic link in node_modules.")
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
	for _, pair := range *packages {
		name, folder, _ := strings.Cut(pair, "=")
		m.Packages[name] = path.Clean(folder)
	}
	for _, link := range *links {
		to, err := os.Readlink(c.disk(link))
		if err != nil || filepath.IsAbs(to) {
			return failure(fmt.Errorf("%s is in node_modules, but is neither a package's folder nor a relative link to one. Give its package a js_package", link))
		}
		m.Links[logicalPath(link)] = logicalPath(path.Join(path.Dir(link), filepath.ToSlash(to)))
	}
	m.Folder = path.Clean(m.Folder)
	switch {
	case *packageRoot != "":
		m.Mount = packageFolder(*packageRoot)
		if !m.Foreign {
			m.Root = m.Mount
		}
	case config.packageJSON != "":
		m.Root = path.Dir(logicalPath(config.packageJSON))
	case m.Name != "" && m.Root == "":
		m.Root = m.Folder
	}
	m.TSConfig = logicalPath(config.tsconfig)
	files, err := c.sources(config.files()...)
	if err != nil {
		return failure(err)
	}
	for file := range files.files {
		if file != m.TSConfig && path.Ext(file) != ".json" {
			continue // The rest of a package that the tsconfig extends.
		}
		text, err := files.read(file)
		if err != nil {
			return failure(err)
		}
		m.Configs[file] = string(text)
	}
	return c.writeJSON(m)
}
