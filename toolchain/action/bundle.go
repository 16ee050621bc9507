package action

import (
	"context"
	"errors"

	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/options"
)

// bundleSpec is the flags that describe a bundle.
type bundleSpec struct {
	opts                   options.Bundle
	runtime                string
	manifests              []string
	entryFiles, entryNames []string
	stamped                bool
	statusFiles            []string
}

func (c *call) bundleFlags() *bundleSpec {
	var b bundleSpec
	options.Register(c.flags, &b.opts)
	c.flags.StringVar(&b.runtime, "runtime", "", "What jsld runtime wrote.")
	c.flags.StringArrayVar(&b.manifests, "target-manifest", nil, "A manifest. Each comes after those of its dependencies.")
	c.flags.StringArrayVar(&b.entryFiles, "entry", nil, "An entry point.")
	c.flags.StringArrayVar(&b.entryNames, "entry-name", nil, "The name of each entry point, or nothing for the file's own.")
	c.flags.BoolVar(&b.stamped, "stamp", false, "Replace each {KEY} in the link defines.")
	c.flags.StringArrayVar(&b.statusFiles, "status", nil, "A file of Bazel's workspace status.")
	return &b
}

// prepare stamps a bundle's link defines, and returns its entries.
func (c *call) prepare(b *bundleSpec) ([]options.Entry, error) {
	if b.stamped {
		if err := c.stamp(b.opts.LinkDefine, b.statusFiles); err != nil {
			return nil, err
		}
	}
	if len(b.entryFiles) != len(b.entryNames) {
		return nil, errors.New("give one --entry-name for each --entry")
	}
	entries := make([]options.Entry, len(b.entryFiles))
	for i, file := range b.entryFiles {
		entries[i] = options.Entry{Name: b.entryNames[i], Path: logicalPath(file)}
	}
	return entries, nil
}

// open reads a bundle's files, for a link that is not to be kept warm.
func (c *call) open(ctx context.Context, b *bundleSpec) (*link.Linker, *host, error) {
	entries, err := c.prepare(b)
	if err != nil {
		return nil, nil, err
	}
	runtime, err := c.readRuntime(b.runtime, "")
	if err != nil {
		return nil, nil, err
	}
	h, err := c.newHost(ctx, b.manifests, nil, b.opts)
	return link.New(b.opts, entries, link.Ready(runtime)), h, err
}
