// Package bundle runs every stage in one process, on files that it reads from disk.
package bundle

import (
	"context"
	"maps"
	"os"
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

// Why explains what keeps a module, or MODULE#export, in the bundle.
func (b *Builder) Why(ctx context.Context, query string) (string, diag.List) {
	return b.linker.Why(ctx, b.diskHost(), b.relative(query))
}

// Write puts a result's files in a folder, unless one would replace an input.
func (b *Builder) Write(dir string, result *link.Result) error {
	if err := b.protectInputs(dir, result.Files, result.Inputs); err != nil {
		return err
	}
	return output.Replace(dir, result.Files, result.Entries)
}

// WriteExtra writes a file that is about a result, such as its report, unless it would replace an
// input, or one of the result's files in dir.
func (b *Builder) WriteExtra(file string, data []byte, dir string, about *link.Result) error {
	if err := protectOutputs(file, dir, about.Files); err != nil {
		return err
	}
	// A rename would take the place of a device such as /dev/stdout, or of a link.
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(file, data, 0o666)
	}
	if real, err := filepath.EvalSymlinks(file); err == nil {
		file = real
	}
	return b.Write(filepath.Dir(file), &link.Result{Files: []*link.File{link.NewFile(filepath.Base(file), data)}, Inputs: about.Inputs})
}

// Compile returns one file's object.
func (b *Builder) Compile(path string) (*object.Object, error) {
	return b.diskHost().Load(b.relative(path))
}

// Compiled counts the files that have been compiled. It may be called during a build.
func (b *Builder) Compiled() int { return int(b.compiled.Load()) }
