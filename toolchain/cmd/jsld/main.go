// Command jsld is the bundler: by itself on the command line, and as the tool of rules_jsld's actions.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"rules_jsld/toolchain/action"
	"rules_jsld/toolchain/heap"
)

const version = "0.1.0"

// The exit codes.
const (
	succeeded = 0
	failed    = 1
	misused   = 2
)

const usage = `jsld bundles JavaScript and TypeScript.

Usage:
  jsld bundle ENTRY... --outdir=DIR [flags]    write a bundle
  jsld serve ENTRY... [flags]                  serve a bundle, and swap edits into its pages
  jsld why MODULE[#export] ENTRY... [flags]    say what keeps something in a bundle
  jsld dump FILE [flags]                       show an object, or a source file's object, as JSON
  jsld --version

Run jsld COMMAND --help for a command's flags.
`

var commands = map[string]func(console, []string) int{"bundle": runBundle, "serve": runServe, "why": runWhy, "dump": runDump, "scan": runScan}

func main() { os.Exit(run(standardConsole(), os.Args[1:])) }

func run(c console, args []string) int {
	switch {
	case len(args) == 0:
		fmt.Fprint(c.err, usage)
		return misused
	case args[0] == "help" || args[0] == "--help" || args[0] == "-h":
		fmt.Fprint(c.out, usage)
	case args[0] == "--version":
		fmt.Fprintln(c.out, "jsld", version)
	case commands[args[0]] != nil:
		return commands[args[0]](c, args[1:])
	default:
		heap.Tune()
		return action.Main(args)
	}
	return succeeded
}

// parse reads a command's flags. If the command is not to go on, it says with which exit code.
func (c console) parse(flags *pflag.FlagSet, help string, args []string) (code int, stop bool) {
	flags.SortFlags, flags.Usage = false, func() {}
	flags.SetOutput(io.Discard)
	switch err := flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		fmt.Fprintf(c.out, "%s\nFlags:\n%s", help, flags.FlagUsagesWrapped(110))
		return succeeded, true
	case err != nil:
		return c.misuse(flags.Name(), err.Error()), true
	}
	return 0, false
}
