// Package bundle runs every stage in one process, on files that it reads from disk.
package bundle

import (
	"cmp"
	"context"
	"errors"
	"maps"

	"path/filepath"
	"slices"
	"strings"

	"rules_jsld/runtime"
	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/output"
	"rules_jsld/toolchain/resolve"
)

// Builder builds one bundle from the files under a root folder.
type Builder struct {
	root     string
	opts     options.Bundle
	compiler *compile.Compiler
	linker   *link.Linker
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
	helpers, err := runtime.Generate(opts.Profile, opts.Runtime)
	if err != nil {
		return nil, err
	}
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Path = b.relative(entries[i].Path)
	}
	b.opts.Alias = maps.Clone(opts.Alias)
	for name, target := range opts.Alias {
		if filepath.IsAbs(target) {
			b.opts.Alias[name] = "./" + b.relative(target)
		}
	}
	b.linker = link.New(opts, entries, helpers)
	return b, nil
}

func (b *Builder) relative(path string) string {
	if relative, err := filepath.Rel(b.root, path); filepath.IsAbs(path) && err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// host resolves against the disk, and compiles each file when the link asks for it.
type host struct {
	*resolve.Resolver
	files    resolve.FS
	compiler *compile.Compiler
}

func (b *Builder) newHost(files resolve.FS) *host {
	return &host{resolve.New(files, resolve.Config{Resolve: b.opts.Resolve, Platform: b.opts.Platform}), files, b.compiler}
}

func (h *host) Load(path string) (*object.Object, error) {
	settings, err := h.Settings(path)
	if err != nil {
		return nil, err
	}
	contents, err := h.files.ReadFile(path)
	if err != nil {
		return nil, diag.Errorf(diag.Location{File: path}, "cannot read this file: %v", cmp.Or(errors.Unwrap(err), err)).
			WithHint("Check that it exists, and its permissions.")
	}
	return h.compiler.Compile(compile.Input{Path: path, Contents: contents, Settings: settings, ReadSibling: h.files.ReadFile}), nil
}

// Build compiles and links. The result is nil if that fails.
func (b *Builder) Build(ctx context.Context) (*link.Result, diag.List) {
	return b.linker.Link(ctx, b.newHost(resolve.Disk(b.root)))
}

// Why explains what keeps a module, or MODULE#export, in the bundle.
func (b *Builder) Why(ctx context.Context, query string) (string, diag.List) {
	return b.linker.Why(ctx, b.newHost(resolve.Disk(b.root)), b.relative(query))
}

// Write puts some of a result's files in a folder, unless one would replace an input.
func (b *Builder) Write(dir string, result *link.Result, files []*link.File) error {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		real, _ = filepath.Abs(real)
		prefix := strings.TrimPrefix(b.relative(real)+"/", "./")
		inputs := map[string]bool{}
		for _, input := range result.Inputs {
			if inside, ok := strings.CutPrefix(input, prefix); ok {
				inputs[strings.ToLower(inside)] = true
			}
		}
		for _, f := range files {
			if inputs[strings.ToLower(f.Path)] {
				return diag.Errorf(diag.Location{File: prefix + f.Path}, "the bundle would overwrite this file, which is one of its sources").
					WithHint("Choose another --outdir.")
			}
		}
	}
	return output.Replace(dir, files, result.Entries)
}

// Compile returns one file's object.
func (b *Builder) Compile(path string) (*object.Object, error) {
	return b.newHost(resolve.Disk(b.root)).Load(b.relative(path))
}
