package action

import (
	"path"
	"slices"
)

// config is the execution paths of a target's configuration files. Each may be absent.
type config struct {
	tsconfig, packageJSON string
	extended              []string
}

func (c *call) configFlags() *config {
	var k config
	c.flags.StringVar(&k.tsconfig, "tsconfig", "", "The target's tsconfig.")
	c.flags.StringArrayVar(&k.extended, "extended", nil, "A file or a package that the tsconfig may extend.")
	c.flags.StringVar(&k.packageJSON, "package-json", "", "The target's package.json.")
	return &k
}

func (k *config) files() []string {
	return slices.DeleteFunc(append([]string{k.tsconfig, k.packageJSON}, k.extended...), func(file string) bool { return file == "" })
}

// configPackages returns the folder of each package among a target's configuration files, by name.
// That is where "extends" finds it, since it need not be in a node_modules above the tsconfig.
func configPackages(files []string, read func(path string) ([]byte, error)) map[string]string {
	folders := map[string]string{}
	for _, file := range files {
		if path.Base(file) != "package.json" {
			continue
		}
		if own, err := readPackage(read, file); err == nil && folders[own.Name] == "" {
			folders[own.Name] = path.Dir(file)
		}
	}
	return folders
}
