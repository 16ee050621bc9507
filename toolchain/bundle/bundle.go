// Package bundle runs every stage in one process, on files that it reads from disk.
package bundle

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"rules_jsld/runtime"
	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/output"
	"rules_jsld/toolchain/report"
)

// Builder builds one bundle from the files under a root folder.
type Builder struct {
	root     string
	opts     options.Bundle
	entries  []options.Entry
	compiler *compile.Compiler
	linker   *link.Linker
	compiled atomic.Int64
	// consulted holds the paths of the inputs that are not modules: configuration, and source maps.
	consulted sync.Map
}

// New checks the options. Paths in them, and in all output, are relative to root.
func New(root string, opts options.Bundle, entries []options.Entry) (*Builder, error) {
	root, err := filepath.Abs(root)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	b := &Builder{root: root, opts: opts}
	if b.compiler, err = compile.New(opts.CompileProfile()); err != nil {
		return nil, err
	}
	if err := opts.Runtime.Check(); err != nil {
		return nil, err
	}
	helpers := sync.OnceValues(func() (*object.Object, error) { return runtime.Generate(opts.Profile, opts.Runtime) })
	go helpers()
	b.entries = slices.Clone(entries)
	for i, entry := range entries {
		b.entries[i].Path = b.relative(entry.Path)
	}
	b.opts.Alias = maps.Clone(opts.Alias)
	for name, target := range opts.Alias {
		if filepath.IsAbs(target) {
			b.opts.Alias[name] = "./" + b.relative(target)
		}
	}
	b.linker = link.New(opts, b.entries, helpers)
	return b, nil
}

func (b *Builder) relative(path string) string {
	if relative, err := filepath.Rel(b.root, path); filepath.IsAbs(path) && err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Build compiles and links. The result is nil if that fails.
func (b *Builder) Build(ctx context.Context) (*link.Result, diag.List) {
	return b.linker.Link(ctx, b.diskHost())
}

// Report is Build, with a report of what is in the bundle.
func (b *Builder) Report(ctx context.Context, name string) (*report.Report, *link.Result, diag.List) {
	return report.Make(ctx, name, b.linker, b.diskHost())
}

// WriteReport writes a report's page, unless it would replace an input.
func (b *Builder) WriteReport(file string, r *report.Report, result *link.Result) error {
	dir, page := filepath.Dir(file), link.NewFile(filepath.Base(file), r.Page())
	return b.Write(dir, &link.Result{Files: []*link.File{page}, Inputs: result.Inputs}, []*link.File{page})
}

// Why explains what keeps a module, or MODULE#export, in the bundle.
func (b *Builder) Why(ctx context.Context, query string) (string, diag.List) {
	return b.linker.Why(ctx, b.diskHost(), b.relative(query))
}

// Write puts some of a result's files in a folder, unless one would replace an input.
func (b *Builder) Write(dir string, result *link.Result, files []*link.File) error {
	if err := b.protectInputs(dir, files, result.Inputs); err != nil {
		return err
	}
	return output.Replace(dir, files, result.Entries)
}

// Compile returns one file's object.
func (b *Builder) Compile(path string) (*object.Object, error) {
	return b.diskHost().Load(b.relative(path))
}

// Compiled counts the files that have been compiled. It may be called during a build.
func (b *Builder) Compiled() int { return int(b.compiled.Load()) }
