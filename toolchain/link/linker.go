// Package link turns objects into a bundle, without parsing JavaScript.
//
// The passes, in order: program numbers modules and symbols; bind resolves imports; shake finds what
// is live; needs keeps the edges that survive; chunks and order assign modules to files and decide
// how each is evaluated; layout writes statements; connect and wrap join the chunks; names chooses
// names; splice and render write bytes. Each pass's type embeds that of the pass before.
package link

import (
	"context"
	"runtime/debug"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

// Linker links one bundle, any number of times. It is not safe for concurrent use.
type Linker struct {
	opts    options.Bundle
	entries []options.Entry
	runtime Runtime
	last    *build

	explains bool // it records why each thing is kept
}

// Runtime supplies a bundle's runtime. It is called often and concurrently, so it must make that only once.
type Runtime func() (*object.Object, error)

// Ready is a Runtime that has been made already.
func Ready(runtime *object.Object) Runtime {
	return func() (*object.Object, error) { return runtime, nil }
}

// Result is a linked bundle.
type Result struct {
	Files   []*File
	Entries []Entry
	Inputs  []string // the paths of the files that were read
}

// New returns the linker for a bundle.
func New(opts options.Bundle, entries []options.Entry, runtime Runtime) *Linker {
	return &Linker{opts: opts, entries: entries, runtime: runtime}
}

// Link links the bundle, and returns nil if it cannot.
//
// Passing the host of the last call again promises that every import still means the same file.
// If objects have changed only in their code, just the chunks that hold them are written anew.
func (l *Linker) Link(ctx context.Context, host graph.Host) (result *Result, problems diag.List) {
	last := l.last
	l.last = nil
	defer func() {
		if cause := recover(); cause != nil {
			result, problems = nil, diag.List{diag.Errorf(diag.Location{}, "internal error while linking: %v", cause).
				WithHint("Please report this.\n%s", debug.Stack())}
		}
	}()
	if err := l.opts.Check(); err != nil {
		return nil, diag.List{diag.From(err, diag.Location{})}
	}

	b := last
	if b == nil || b.host != host || !b.refresh() {
		b = l.build(ctx, host)
	}
	if problems = applyLevels(b.problems, l.opts.Warnings); problems.Failed() {
		return nil, problems
	}
	l.last = b
	return b.result(), problems
}

func (l *Linker) main() *unit { return &unit{opts: l.opts, entries: l.entries, runtime: l.runtime} }

// result gathers the files, and writes those that describe the others.
func (b *build) result() *Result {
	r := &Result{Files: slices.Clone(b.files.list)}
	var layouts []*layout
	for _, u := range b.units {
		layouts = append(layouts, u.layout)
		for _, c := range u.written {
			if r.Files = append(r.Files, c.script, c.sourceMap); c.classic != nil {
				r.Files = append(r.Files, c.classic.file, c.classic.sourceMap)
			}
			if c.isEntry() && !u.isWorker {
				r.Entries = append(r.Entries, u.entryFiles(c))
			}
		}
		for _, s := range u.sheets {
			r.Files = append(r.Files, s.file, s.sourceMap)
		}
		r.Files = append(r.Files, u.pageFiles...)
		r.Inputs = append(r.Inputs, u.inputs...)
	}
	r.Files = slices.DeleteFunc(r.Files, func(f *File) bool { return f == nil })
	// Files with one hashed name are the same file.
	slices.SortStableFunc(r.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	r.Files = slices.CompactFunc(r.Files, func(a, b *File) bool { return a.Path == b.Path })

	if b.opts.Metafile {
		r.Files = append(r.Files, NewFile(metafileName, metafileOf(layouts, r.Files)))
	}
	if b.opts.Manifest {
		r.Files = append(r.Files, NewFile(manifestName, manifestOf(r.Entries, b.opts.Format == "esm")))
	}
	return r
}
