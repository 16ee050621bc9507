package action

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/output"
)

// warmLink is what the worker remembers of a bundle, so that its next link redoes only what changed.
type warmLink struct {
	arguments []string
	defines   map[string]string // link_define, once stamped
	runtime   uint64            // its checksum
	linker    *link.Linker
	host      *host
}

// bundleKey is the cache key of a warmLink: the bundle's output folder.
type bundleKey string

// runLink links a bundle from manifests and objects.
func runLink(ctx context.Context, c *call) diag.List {
	b := c.bundleFlags()
	hiddenOut := c.flags.String("hidden-out", "", "The folder for hidden source maps.")
	if err := c.parse(); err != nil {
		return failure(err)
	}
	entries, err := c.prepare(b)
	if err != nil {
		return failure(err)
	}
	digests := make(map[string]string, len(c.Inputs))
	for _, input := range c.Inputs {
		digests[input.Path] = input.Digest
	}
	runtime, err := c.readRuntime(b.runtime, digests[b.runtime])
	if err != nil {
		return failure(err)
	}

	warm, _ := c.cache.Take(bundleKey(c.out)).(*warmLink)
	if warm == nil || warm.runtime != runtime.Checksum() || !slices.Equal(warm.arguments, c.Arguments) || !maps.Equal(warm.defines, b.opts.LinkDefine) {
		warm = &warmLink{arguments: c.Arguments, defines: b.opts.LinkDefine, runtime: runtime.Checksum(), linker: link.New(b.opts, entries, link.Ready(runtime))}
	}
	current := false
	if warm.host != nil {
		current, err = c.refresh(ctx, warm.host, digests)
	}
	if err == nil && !current {
		warm.host, err = c.newHost(ctx, b.manifests, digests, b.opts)
	}
	if err != nil {
		return failure(err)
	}
	result, diagnostics := warm.linker.Link(ctx, warm.host)
	if result != nil {
		diagnostics = append(diagnostics, failure(cmp.Or(c.markFormat(b.opts), c.writeBundle(result, *hiddenOut)))...)
	}
	// A link that reported errors is kept, for the edit that mends them. One that was cut short is not.
	if ctx.Err() == nil {
		c.cache.Put(bundleKey(c.out), warm, warm.host.size())
	}
	return diagnostics
}

func (c *call) readRuntime(execPath, digest string) (*object.Object, error) {
	contents, err := c.archive(execPath, digest)
	if err != nil {
		return nil, err
	}
	if len(contents.paths) != 1 {
		return nil, object.Unreadable(execPath, errors.New("it is not a runtime"))
	}
	return (&objectFile{archive: contents, execPath: execPath}).load(0)
}

// markFormat tells Node how to read a bundle. Otherwise it would go by the workspace's package.json,
// which is above the output folder only when some action of the last build has read it.
func (c *call) markFormat(opts options.Bundle) error {
	if opts.Platform != "node" {
		return nil
	}
	kind := "commonjs"
	if opts.Format == "esm" {
		kind = "module"
	}
	return c.create(path.Join(c.out, "package.json"), []byte(`{"type": "`+kind+`"}`+"\n"))
}

func (c *call) writeBundle(result *link.Result, hiddenOut string) error {
	var served, hidden []*link.File
	for _, file := range result.Files {
		if file.Hidden {
			hidden = append(hidden, file)
		} else {
			served = append(served, file)
		}
	}
	if hiddenOut != "" {
		if err := output.Write(c.disk(hiddenOut), hidden); err != nil {
			return err
		}
	}
	return output.Write(c.disk(c.out), served)
}
