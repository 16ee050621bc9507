package action

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/report"
	"rules_jsld/worker"
)

// A program is what a target does under bazel run or bazel test. It starts in the target's runfiles, with
// a file of flags from rules/private/launcher.bzl and then the user's own arguments. begin reads that file.
type program func(ctx context.Context, begin func() (*call, error)) diag.List

var programs = map[string]program{"target-why": runWhy, "target-size": runSizeTest, "target-serve": runServer}

func runProgram(args []string) int {
	// Bazel may make the folder anew during a build, so it is kept by name.
	runfiles, err := os.Getwd()
	problems, cache := failure(err), worker.NewCache(0)
	if err == nil {
		problems = programs[args[0]](context.Background(), func() (*call, error) {
			flags, err := expandFlagFiles([]string{"@" + filepath.Join(runfiles, args[1])})
			return newCall(&worker.Request{Arguments: slices.Concat(args[:1], flags, args[2:]), SandboxDir: runfiles}, cache), err
		})
	}
	if fmt.Fprint(os.Stderr, problems); problems.Failed() {
		return 1
	}
	return 0
}

// runWhy prints what keeps a module in a bundle.
func runWhy(ctx context.Context, begin func() (*call, error)) diag.List {
	c, err := begin()
	b := c.bundleFlags()
	if err = errors.Join(err, c.parseFlags()); err != nil {
		return failure(err)
	}
	if c.flags.NArg() != 1 {
		return failure(diag.Errorf(diag.Location{}, "name one module").WithHint("For example: bazel run //web:app.why -- lodash-es/template.js"))
	}
	linker, h, err := c.open(ctx, b)
	if err != nil {
		return failure(err)
	}
	answer, problems := linker.Why(ctx, h, c.flags.Arg(0))
	fmt.Print(answer)
	return problems
}

// runSizeTest holds a bundle to its budget.
func runSizeTest(_ context.Context, begin func() (*call, error)) diag.List {
	c, err := begin()
	var budget report.Budget
	sizes := c.flags.String("sizes", "", "What jsld report wrote as JSON.")
	c.flags.StringVar(&budget.Total, "max-size", "", "The most for all files.")
	c.flags.StringArrayVar(&budget.FirstLoads, "max-first-load", nil, "ENTRY=SIZE: the most for what an entry loads at once.")
	c.flags.BoolVar(&budget.Gzip, "gzip", false, "Measure files after gzip.")
	if err = errors.Join(err, c.parseFlags()); err != nil {
		return failure(err)
	}
	var r report.Report
	data, err := c.read(*sizes)
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		return failure(err)
	}
	met, problems := r.Check(budget)
	fmt.Print(met)
	return problems
}
