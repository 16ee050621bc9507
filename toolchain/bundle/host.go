package bundle

import (
	"cmp"
	"errors"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/resolve"
)

// lender shows a source to a function, which must not keep it.
type lender func(path string, use func(contents []byte)) error

// host resolves against the disk, and compiles each file when the link asks for it.
type host struct {
	*resolve.Resolver
	builder     *Builder
	lendSource  lender
	readSibling func(path string) ([]byte, error)
}

func (b *Builder) diskHost() *host {
	files := resolve.Disk(b.root)
	return b.newHost(files, b.resolveConfig(), files.Lend)
}

func (b *Builder) newHost(files resolve.FS, config resolve.Config, lendSource lender) *host {
	files = notingFS{files, &b.consulted}
	return &host{resolve.New(files, config), b, lendSource, files.ReadFile}
}

func (b *Builder) resolveConfig() resolve.Config {
	return resolve.Config{Resolve: b.opts.Resolve, Platform: b.opts.Platform}
}

func (h *host) Load(path string) (*object.Object, error) { return h.withInput(path, h.compile) }

// withInput reads a file, for a function that gives its object and does not keep its contents.
func (h *host) withInput(path string, objectOf func(compile.Input) *object.Object) (o *object.Object, err error) {
	settings, err := h.Settings(path)
	if err != nil {
		return nil, err
	}
	err = h.lendSource(path, func(contents []byte) {
		o = objectOf(compile.Input{Path: path, Contents: contents, Settings: settings, ReadSibling: h.readSibling})
	})
	if err != nil {
		return nil, diag.Errorf(diag.Location{File: path}, "cannot read this file: %v", cmp.Or(errors.Unwrap(err), err)).
			WithHint("Check that it exists, and its permissions.")
	}
	return o, nil
}

func (h *host) compile(input compile.Input) *object.Object {
	h.builder.compiled.Add(1)
	return h.builder.compiler.Compile(input)
}
