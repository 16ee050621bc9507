package link

import (
	"rules_jsld/toolchain/graph"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/resolve"
)

// assumingHost overrides what packages say of their side effects.
type assumingHost struct {
	graph.Host
	opts options.Link
}

func withAssumptions(host graph.Host, opts options.Bundle) graph.Host {
	if opts.Treeshake && opts.ModuleSideEffects == "true" {
		return host
	}
	return assumingHost{host, opts.Link}
}

func (h assumingHost) Resolve(importer, specifier string, kind object.ImportKind) (resolve.Result, error) {
	result, err := h.Host.Resolve(importer, specifier, kind)
	result.NoSideEffects = h.opts.Treeshake &&
		(result.NoSideEffects || h.opts.ModuleSideEffects == "false" || result.Kind == resolve.External)
	return result, err
}
