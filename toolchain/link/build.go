package link

import (
	"context"
	"slices"

	"rules_jsld/toolchain/dataurl"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/heap"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/parallel"
	"rules_jsld/toolchain/resolve"
)

// build is one link of a bundle: its entries, and each worker that they start.
type build struct {
	opts     options.Bundle
	host     graph.Host
	files    *fileSet
	units    []*unit
	problems diag.List
	explains bool

	workers map[workerKey]string // the file of each; empty while it is being linked
}

type workerKey struct {
	path     string
	isModule bool
}

// unit is modules that run in one global scope.
type unit struct {
	opts     options.Bundle
	entries  []options.Entry
	runtime  Runtime
	isWorker bool

	*layout
	pageNames []string
	pageFiles []*File
	inputs    []string
}

func (l *Linker) build(ctx context.Context, host graph.Host) *build {
	b := &build{opts: l.opts, host: host, explains: l.explains, workers: map[workerKey]string{}}
	b.files = &fileSet{opts: l.opts, taken: map[string]bool{}, assets: map[string]*File{}}
	b.files.taken[manifestName], b.files.taken[metafileName] = l.opts.Manifest, l.opts.Metafile
	if !l.opts.InlineDynamicImports {
		b.problems = b.link(ctx, l.main())
		return b
	}
	// Each entry is to stand alone in one file, so they share nothing.
	for _, entry := range l.entries {
		u := l.main()
		u.entries = []options.Entry{entry}
		b.problems = append(b.problems, b.link(ctx, u)...)
	}
	return b
}

// shake runs the passes up to the one that finds what is live.
func (u *unit) shake(ctx context.Context, host graph.Host, why *reasons) (*shaker, diag.List) {
	var paths []string
	for _, entry := range u.entries {
		paths = append(paths, entry.Path)
	}
	if paths == nil {
		return nil, diag.List{diag.Errorf(diag.Location{}, "there is no entry point").WithHint("Name at least one file.")}
	}
	go u.runtime() // It is made while the modules load.
	host = withAssumptions(dataurl.Bundle(host, u.opts), u.opts)
	g, problems := graph.Load(ctx, host, paths)
	if problems.Failed() {
		return nil, problems
	}
	s, problems := u.shakeGraph(g, problems, why)
	if problems.Failed() {
		return nil, problems
	}
	if packages := s.packagesOutOfOrder(); len(packages) > 0 {
		if complete, found := g.Complete(ctx, host, paths, packages); !found.Failed() {
			why.forget()
			return u.shakeGraph(complete, found, why)
		}
	}
	return s, problems
}

func (u *unit) shakeGraph(g *graph.Graph, problems diag.List, why *reasons) (*shaker, diag.List) {
	u.inputs = nil
	for _, m := range g.Modules {
		if m.Kind == resolve.File {
			u.inputs = append(u.inputs, m.Path)
		}
	}
	heap.Idle() // The next passes use one core.
	runtime, err := u.runtime()
	if err != nil {
		return nil, diag.List{diag.From(err, diag.Location{})}
	}
	p := newProgram(u.opts, g, runtime)
	p.problems = problems
	b := bind(p, g.Entries)
	if p.problems.Failed() {
		return nil, p.problems
	}
	s := shake(b, u.entries, g.Entries, why)
	return s, s.problems
}

func (b *build) link(ctx context.Context, u *unit) diag.List {
	s, problems := u.shake(ctx, b.host, b.newReasons())
	if problems.Failed() {
		return problems
	}
	if u.isWorker {
		s.roots[0].ofPage = true
	}
	p := makePlan(findDependencies(s))
	if err := ctx.Err(); err != nil {
		p.report(diag.From(err, diag.Location{}))
	}
	if p.problems.Failed() {
		return p.problems
	}

	outer := b.files.worker
	b.files.worker = func(path string, isModule bool, at diag.Location) (string, diag.List) {
		return b.linkWorker(ctx, u, workerKey{path, isModule}, at)
	}
	l := layOut(p, b.files)
	u.layout, b.files.worker = l, outer
	for _, page := range l.pages {
		u.pageNames = append(u.pageNames, b.files.reserve("[name]", page.name, ".html"))
	}
	l.connect()
	named := make([]diag.List, len(l.chunks))
	parallel.Each(l.written, func(c *chunk) { named[c.index] = l.name(c) })
	if l.problems = append(l.problems, slices.Concat(named...)...); !l.problems.Failed() {
		u.render(l.written)
		b.units = append(b.units, u)
	}
	return l.problems
}

func (u *unit) render(changed []*chunk) {
	u.layout.render(changed)
	u.pageFiles = u.pageFiles[:0]
	for i, page := range u.pages {
		u.pageFiles = append(u.pageFiles, u.renderPage(page, u.pageNames[i]))
	}
}

// linkWorker links a worker's script as a bundle of its own, since it shares no module instance with the page.
func (b *build) linkWorker(ctx context.Context, parent *unit, key workerKey, at diag.Location) (string, diag.List) {
	file, known := b.workers[key]
	if known && file == "" && parent.entries[0].Path != key.path {
		return "", diag.List{diag.Errorf(at, "this worker and the one that starts it start each other, so neither can be named first").
			WithHint("Pass one its URL in a message.")}
	} else if known {
		return file, nil
	}
	b.workers[key] = ""
	opts := b.opts
	opts.EntryNames, opts.RuntimeChunk, opts.GlobalName, opts.PreserveEntrySignatures = chunkTemplate(opts), "inline", "", "false"
	opts.PreserveModules, opts.ManualChunks = false, nil
	if opts.Platform == "browser" {
		opts.PublicPath = "auto" // A worker is in the output folder, and knows nothing of the page's base.
	}
	if opts.Platform == "browser" && key.isModule {
		opts.Format, opts.ChunkLoading = "esm", "import"
	} else if opts.Platform == "browser" {
		opts.Format, opts.ChunkLoading = "iife", "import-scripts"
	}
	u := &unit{opts: opts, entries: []options.Entry{{Path: key.path}}, runtime: parent.runtime, isWorker: true}
	problems := b.link(ctx, u)
	if problems.Failed() {
		return "worker.js", problems
	}
	b.workers[key] = u.layout.entries[0].path
	return b.workers[key], problems
}

// refresh takes in the objects that changed, if they differ only in what splicing copies. Otherwise
// it reports false, and the build is of no more use.
func (b *build) refresh() bool {
	for _, u := range b.units {
		var changed []*chunk
		for _, m := range u.modules {
			if m.Kind != resolve.File || m.form == interop || m == u.layout.runtime {
				continue
			}
			o, err := b.host.Load(m.Path)
			if err != nil {
				return false
			}
			if o == m.Object || o.Checksum() == m.Object.Checksum() {
				continue
			}
			// Other files hold the hashes of workers, sheets and assets, and warnings hold positions.
			if u.isWorker || o.Kind > object.Data || b.files.assets[m.Path] != nil || b.opts.MinChunkSize > 0 || !o.SameShape(m.Object) ||
				slices.ContainsFunc(b.problems, func(d diag.Diagnostic) bool { return d.File == m.Path }) {
				return false
			}
			if m.Object = o; u.chunkOf[m.id] != nil && !slices.Contains(changed, u.chunkOf[m.id]) {
				changed = append(changed, u.chunkOf[m.id])
			}
		}
		if changed != nil {
			u.render(changed)
		}
	}
	return true
}
