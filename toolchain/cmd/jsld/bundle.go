package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/pprof"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"rules_jsld/toolchain/bundle"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/heap"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/report"
)

const bundleHelp = `Usage: jsld bundle ENTRY... --outdir=DIR [flags]

An entry is a JavaScript, TypeScript, CSS or HTML file, as PATH or NAME=PATH.

Examples:
  jsld bundle src/main.tsx --outdir=dist --minify --sourcemap
  jsld bundle index.html --outdir=dist --watch
  jsld bundle cli=src/index.ts --outdir=dist --platform=node --format=cjs --external=sharp
`

// besideOutput is where a report goes by default. It quotes sources, so it is not to be deployed with the bundle.
const besideOutput = "OUTDIR.report.html"

func newFlags(command string) *pflag.FlagSet { return pflag.NewFlagSet(command, pflag.ContinueOnError) }

// addBundleFlags adds the flags that fill in a bundle's options.
func addBundleFlags(flags *pflag.FlagSet) *options.Bundle {
	opts := &options.Bundle{}
	options.Register(flags, opts)
	return opts
}

func newBuilder(opts *options.Bundle, args []string) (*bundle.Builder, error) {
	var entries []options.Entry
	for _, arg := range args {
		entries = append(entries, parseEntry(arg))
	}
	return bundle.New(".", *opts, entries)
}

// parseEntry reads PATH or NAME=PATH. A file's own name may have an = in it.
func parseEntry(arg string) options.Entry {
	info, err := os.Stat(arg)
	if err != nil {
		return options.ParseEntry(arg)
	}
	entry := options.Entry{Path: arg}
	// The linker would name a symbolic link after its target.
	if own, err := os.Lstat(arg); err == nil && own.Mode()&os.ModeSymlink != 0 && !info.IsDir() {
		entry.Name = link.EntryName(entry, filepath.ToSlash(arg))
	}
	return entry
}

func runBundle(c console, args []string) int {
	flags := newFlags("bundle")
	outdir := flags.String("outdir", "", "The folder to write to.")
	watch := flags.Bool("watch", false, "Build again whenever a file changes, until interrupted.")
	reportFile := flags.String("report", "", "Write a page that shows what is in the bundle, and why, to this file.")
	flags.Lookup("report").NoOptDefVal = besideOutput
	opts := addBundleFlags(flags)
	profileFile := flags.String("cpuprofile", "", "Write a Go CPU profile to this file, if the build succeeds.")
	if code, stop := c.parse(flags, bundleHelp, args); stop {
		return code
	}
	if flags.NArg() == 0 || *outdir == "" {
		return c.misuse("bundle", "name at least one entry, and a folder with --outdir")
	} else if *watch && *reportFile != "" {
		return c.misuse("bundle", "a report describes one build, so --report cannot go with --watch")
	}
	if *reportFile == besideOutput {
		*reportFile = strings.Replace(besideOutput, "OUTDIR", byOwnName(*outdir), 1)
	}
	heap.Tune()
	// The profile waits in memory, since only a build that succeeds can tell that its file is no input.
	var profile bytes.Buffer
	if *profileFile != "" {
		_ = pprof.StartCPUProfile(&profile) // It fails only if one is running.
	}
	builder, err := newBuilder(opts, flags.Args())
	if err != nil {
		return c.fail(err)
	}
	var result *link.Result
	var code int
	if *watch {
		result, code = c.watch(builder, *outdir)
	} else {
		result, code = c.build(builder, *outdir, *reportFile)
	}
	if *profileFile != "" && result != nil {
		pprof.StopCPUProfile()
		if err := builder.WriteExtra(*profileFile, profile.Bytes(), *outdir, result); err != nil {
			return c.fail(err)
		}
	}
	return code
}

// byOwnName spells a folder's path so that it ends in the folder's name, which . and .. do not.
func byOwnName(dir string) string {
	dir = filepath.Clean(dir)
	if absolute, err := filepath.Abs(dir); err == nil && filepath.Base(absolute) != filepath.Base(dir) {
		return absolute
	}
	return dir
}

// build writes a bundle, and its report if that has a file. The result is nil if either fails.
func (c console) build(builder *bundle.Builder, outdir, reportFile string) (result *link.Result, code int) {
	start := time.Now()
	stopProgress := c.showProgress(builder.Compiled)
	var problems diag.List
	var contents *report.Report
	if reportFile == "" {
		result, problems = builder.Build(context.Background())
	} else {
		contents, result, problems = builder.Report(context.Background(), filepath.Base(byOwnName(outdir)))
	}
	stopProgress()
	if code := c.report(problems); result == nil {
		return nil, code
	}
	if err := builder.Write(outdir, result); err != nil {
		return nil, c.fail(err)
	}
	c.summarise(result.Files, fmt.Sprint("in ", time.Since(start).Round(time.Millisecond)))
	if contents != nil {
		if err := builder.WriteExtra(reportFile, contents.Page(), outdir, result); err != nil {
			return nil, c.fail(err)
		}
		fmt.Fprintln(c.err, "The report is in", c.paint(bold, reportFile))
	}
	return result, succeeded
}

// watch builds until it is interrupted, and returns the last build's result.
func (c console) watch(builder *bundle.Builder, outdir string) (last *link.Result, code int) {
	ctx, stop := untilInterrupted()
	defer stop()
	stopProgress := c.showProgress(builder.Compiled)
	defer stopProgress()
	err := builder.Watch(ctx, outdir, func(r bundle.Rebuild) {
		last = r.Result
		if stopProgress(); c.report(r.Problems) == succeeded {
			c.summarise(r.Written, atThisTime())
		}
	})
	if err != nil {
		return nil, c.fail(err)
	}
	return last, succeeded
}

// untilInterrupted lets a command that never ends by itself finish what it is writing.
func untilInterrupted() (context.Context, func()) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

const whyHelp = `Usage: jsld why MODULE[#export] ENTRY... [flags]

Prints the chain of uses that keeps a module, or one of its exports, in the bundle that
jsld bundle would make of the same entries and flags.

Example:
  jsld why lodash-es/template.js src/main.tsx
`

func runWhy(c console, args []string) int {
	flags := newFlags("why")
	opts := addBundleFlags(flags)
	flags.String("outdir", "", "Ignored, so that a bundle's command line can be reused.")
	if code, stop := c.parse(flags, whyHelp, args); stop {
		return code
	}
	if flags.NArg() < 2 {
		return c.misuse("why", "name a module, and then the bundle's entries")
	}
	builder, err := newBuilder(opts, flags.Args()[1:])
	if err != nil {
		return c.fail(err)
	}
	answer, problems := builder.Why(context.Background(), flags.Arg(0))
	fmt.Fprint(c.out, answer)
	return c.report(problems)
}
