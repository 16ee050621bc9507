package action

import "slices"

// config is the execution paths of a target's configuration files. Each may be absent.
type config struct {
	tsconfig, packageJSON string
	extended              []string
}

func (c *call) configFlags() *config {
	var k config
	c.flags.StringVar(&k.tsconfig, "tsconfig", "", "The target's tsconfig.")
	c.flags.StringArrayVar(&k.extended, "extended", nil, "A file that the tsconfig may extend.")
	c.flags.StringVar(&k.packageJSON, "package-json", "", "The target's package.json.")
	return &k
}

func (k *config) files() []string {
	return slices.DeleteFunc(append([]string{k.tsconfig, k.packageJSON}, k.extended...), func(file string) bool { return file == "" })
}
