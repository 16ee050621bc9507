// Package behaviour checks that bundles do what Node does with the same program unbundled.
package behaviour

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/spf13/pflag"

	"rules_jsld/toolchain/bundle"
	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/link"
	"rules_jsld/toolchain/options"
)

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func writeFiles(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		writeFile(t, filepath.Join(root, name), text)
	}
}

// build bundles the files under root into out, given the entries and flags of a command line.
func build(t *testing.T, root, out string, args ...string) (*link.Result, diag.List) {
	t.Helper()
	var opts options.Bundle
	flags := pflag.NewFlagSet("test", pflag.ContinueOnError)
	options.Register(flags, &opts)
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	var entries []options.Entry
	for _, arg := range flags.Args() {
		entries = append(entries, options.ParseEntry(arg))
	}
	builder, err := bundle.New(root, opts, entries)
	if err != nil {
		return nil, diag.List{diag.From(err, diag.Location{})}
	}
	result, problems := builder.Build(t.Context())
	if result == nil {
		return nil, problems
	}
	if err := builder.Write(out, result); err != nil {
		t.Fatal(err)
	}
	if opts.Format == "esm" {
		writeFile(t, filepath.Join(out, "package.json"), `{"type": "module"}`)
	} else {
		writeFile(t, filepath.Join(out, "package.json"), `{"type": "commonjs"}`)
	}
	return result, problems
}
