// Package action holds the verbs that Bazel runs: settings, manifest, compile, runtime, link and report
// for a bundle, and unpack and tree for other tools. It also holds the programs of targets that run.
//
// Each reads only the files that its arguments name, and does the same in the persistent worker as
// in a process of its own. rules/private/actions has the Starlark side of each.
package action

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/worker"
)

// A verb does one action. It reports failure as errors in the list.
type verb func(ctx context.Context, c *call) diag.List

var verbs = map[string]verb{
	"settings": runSettings, "manifest": runManifest, "compile": runCompile, "runtime": runRuntime, "link": runLink,
	"report": runReport, "unpack": runUnpack, "tree": runTree,
}

// Main runs the worker, or the one action that args name, and returns the exit code.
// An argument of the form @FILE stands for the lines of that file.
func Main(args []string) int {
	var err error
	if slices.Contains(args, "--persistent_worker") {
		err = serve(args)
	} else if len(args) > 1 && programs[args[0]] != nil {
		return runProgram(args)
	} else if args, err = expandFlagFiles(args); err == nil {
		return handler(worker.NewCache(0))(context.Background(), &worker.Request{Arguments: args}, os.Stderr)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "jsld:", err)
		return 1
	}
	return 0
}

func handler(cache *worker.Cache) worker.Handler {
	return func(ctx context.Context, request *worker.Request, output io.Writer) int {
		name := ""
		if len(request.Arguments) > 0 {
			name = request.Arguments[0]
		}
		run, known := verbs[name]
		if !known {
			fmt.Fprintf(output, "jsld: unknown command %q. Run jsld --help to list the commands.\n", name)
			return 2
		}
		diagnostics := run(ctx, newCall(request, cache))
		fmt.Fprint(output, diagnostics)
		if diagnostics.Failed() {
			return 1
		}
		return 0
	}
}

func expandFlagFiles(args []string) ([]string, error) {
	var expanded []string
	for _, arg := range args {
		name, isFile := strings.CutPrefix(arg, "@")
		if !isFile {
			expanded = append(expanded, arg)
			continue
		}
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		expanded = slices.AppendSeq(expanded, strings.SplitSeq(strings.TrimSuffix(string(data), "\n"), "\n"))
	}
	return expanded, nil
}
