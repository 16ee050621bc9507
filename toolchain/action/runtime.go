package action

import (
	"context"

	"rules_jsld/runtime"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

// runRuntime writes the runtime for a bundle's options, as an archive of one object.
func runRuntime(_ context.Context, c *call) diag.List {
	var opts options.Bundle
	options.Register(c.flags, &opts.Profile)
	options.Register(c.flags, &opts.Runtime)
	if err := c.parse(); err != nil {
		return failure(err)
	}
	generated, err := runtime.Generate(opts.Profile, opts.Runtime)
	if err != nil {
		return failure(err)
	}
	return c.writeArchive([]string{"runtime"}, []*object.Object{generated})
}
