package bundle

import (
	"cmp"
	"errors"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/resolve"
)

// host resolves against the disk, and compiles each file when the link asks for it.
type host struct {
	*resolve.Resolver
	builder     *Builder
	readSource  func(path string) ([]byte, error)
	readSibling func(path string) ([]byte, error)
}

func (b *Builder) diskHost() *host {
	files := resolve.Disk(b.root)
	return b.newHost(files, b.resolveConfig(), files.ReadFile)
}

func (b *Builder) newHost(files resolve.FS, config resolve.Config, readSource func(path string) ([]byte, error)) *host {
	files = notingFS{files, &b.consulted}
	return &host{resolve.New(files, config), b, readSource, files.ReadFile}
}

func (b *Builder) resolveConfig() resolve.Config {
	return resolve.Config{Resolve: b.opts.Resolve, Platform: b.opts.Platform}
}

func (h *host) Load(path string) (*object.Object, error) {
	input, err := h.read(path)
	if err != nil {
		return nil, err
	}
	return h.compile(input), nil
}

func (h *host) read(path string) (input compile.Input, err error) {
	input = compile.Input{Path: path, ReadSibling: h.readSibling}
	if input.Settings, err = h.Settings(path); err != nil {
		return input, err
	}
	if input.Contents, err = h.readSource(path); err != nil {
		return input, diag.Errorf(diag.Location{File: path}, "cannot read this file: %v", cmp.Or(errors.Unwrap(err), err)).
			WithHint("Check that it exists, and its permissions.")
	}
	return input, nil
}

func (h *host) compile(input compile.Input) *object.Object {
	h.builder.compiled.Add(1)
	return h.builder.compiler.Compile(input)
}
