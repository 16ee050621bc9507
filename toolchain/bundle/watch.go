package bundle

import (
	"context"

	"rules_jsld/toolchain/devlink"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/heap"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/output"
	"rules_jsld/toolchain/watch"
)

// Rebuild is the outcome of one of a watcher's builds.
type Rebuild struct {
	Result   *link.Result // nil if the link failed
	Problems diag.List
	Written  []*link.File
}

// Watch keeps a bundle in a folder up to date, until the context ends or files cannot be watched.
// A build that fails leaves the folder as it is.
func (b *Builder) Watch(ctx context.Context, dir string, publish func(Rebuild)) error {
	mirror := output.NewMirror(dir)
	return follow(ctx, b, b.linker.Link, func(result *link.Result, problems diag.List) {
		var written []*link.File
		if result != nil {
			var err error
			written, err = mirror.Update(result, func(files []*link.File) error { return b.protectInputs(dir, files, result.Inputs) })
			if err != nil {
				problems = append(problems, diag.From(err, diag.Location{}))
			}
		}
		publish(Rebuild{result, problems, written})
	})
}

// Develop links for a development server, whose URL path for the bundle is base, and again after each
// change. The options must be for development. The site is nil while the bundle has errors.
func (b *Builder) Develop(ctx context.Context, base string, publish func(*devlink.Site, diag.List)) error {
	linker, err := devlink.New(devlink.Config{Options: b.opts, Entries: b.entries, Base: base})
	if err != nil {
		return err
	}
	return follow(ctx, b, linker.Link, publish)
}

// follow links now and after each change. The link gets the same host for as long as every import
// means the same file, which is its cue to redo only what was edited.
func follow[Result any](ctx context.Context, b *Builder,
	relink func(context.Context, graph.Host) (Result, diag.List), publish func(Result, diag.List),
) error {
	objects := map[string]*cached{}
	for {
		tree, err := watch.Open(b.root)
		if err != nil {
			return err
		}
		config := b.resolveConfig()
		config.Sought = tree.Sought
		h := &cachingHost{host: b.newHost(tree, config, tree.LendSource), objects: objects}
		for pruned := false; err == nil; {
			result, problems := relink(ctx, h)
			// An edit may import a file that came after its folder was listed.
			if ctx.Err() != nil || tree.Outdated() {
				break
			}
			if publish(result, problems); !pruned && !problems.Failed() {
				h.prune()
				pruned = true
			}
			heap.Idle()
			var edited []string
			if edited, err = tree.Wait(ctx); edited == nil {
				break
			}
			h.recheck(edited)
		}
		if tree.Close(); ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
	}
}
