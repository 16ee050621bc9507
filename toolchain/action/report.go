package action

import (
	"context"
	"encoding/json"
	"errors"
	"os"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/report"
)

// runReport writes a bundle's report, as a page and as the data that a size test reads.
func runReport(ctx context.Context, c *call) diag.List {
	b := c.bundleFlags()
	label := c.flags.String("label", "", "The bundle's label.")
	dataOut := c.flags.String("data-out", "", "Where to write the report as JSON.")
	if err := c.parse(); err != nil {
		return failure(err)
	}
	linker, h, err := c.open(ctx, b)
	if err != nil {
		return failure(err)
	}
	r, _, problems := report.Make(ctx, *label, linker, h)
	if r == nil {
		return problems // Warnings alone are the link's to show.
	}
	data, _ := json.Marshal(r)
	return failure(errors.Join(os.WriteFile(c.disk(*dataOut), data, 0o666), os.WriteFile(c.disk(c.out), r.Page(), 0o666)))
}
