package main

import (
	"fmt"

	"rules_jsld/toolchain/devlink"
	"rules_jsld/toolchain/devserver"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/heap"
	"rules_jsld/toolchain/options"
)

const serveHelp = `Usage: jsld serve ENTRY... [flags]

Serves a development build, and swaps each edit into the pages that are open. It takes the build
options of jsld bundle, and passes over those that only matter in production, such as --minify.

Examples:
  jsld serve index.html
  jsld serve src/main.tsx --port=3000 --static=public --proxy=/api=http://localhost:8080
`

func runServe(c console, args []string) int {
	var serve options.Serve
	flags := newFlags("serve")
	options.Register(flags, &serve)
	static := flags.StringArray("static", nil, "A folder to serve as it is, or /URL=PATH for a file or folder at another path.")
	opts := addBundleFlags(flags)
	if code, stop := c.parse(flags, serveHelp, args); stop {
		return code
	}
	if flags.NArg() == 0 {
		return c.misuse("serve", "name at least one entry")
	}
	heap.Tune()
	builder, err := newBuilder(new(opts.ForDevelopment()), flags.Args())
	if err != nil {
		return c.fail(err)
	}
	ctx, stop := untilInterrupted()
	defer stop()
	server, err := devserver.Start(ctx, serve, opts.PublicPath)
	if err == nil {
		err = server.SetStatic(*static)
	}
	if err != nil {
		return c.fail(err)
	}
	fmt.Fprintln(c.out, "Serving on", server.URL)
	stopProgress := c.showProgress(builder.Compiled)
	defer stopProgress()
	err = builder.Develop(ctx, server.Base, func(site *devlink.Site, problems diag.List) {
		server.Publish(site, problems)
		if stopProgress(); c.report(problems) == succeeded {
			fmt.Fprintln(c.err, c.paint(faint, "Built "+atThisTime()+"."))
		}
	})
	if err != nil {
		return c.fail(err)
	}
	return succeeded
}
