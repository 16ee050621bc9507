package main

import (
	"encoding/json"
	"os"
	"path/filepath"

	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

const dumpHelp = `Usage: jsld dump FILE [flags]

Prints the imports, exports, parts and side effects of each object in a .jso file. Any other file is
compiled first, with the flags given.
`

func runDump(c console, args []string) int {
	flags := newFlags("dump")
	opts := addBundleFlags(flags)
	if code, stop := c.parse(flags, dumpHelp, args); stop {
		return code
	}
	if flags.NArg() != 1 {
		return c.misuse("dump", "name one file")
	}
	dumps, err := dumpFile(flags.Arg(0), opts)
	if err != nil {
		return c.fail(err)
	}
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	for _, dump := range dumps {
		if err := encoder.Encode(dump); err != nil {
			return c.fail(err)
		}
	}
	return succeeded
}

func dumpFile(file string, opts *options.Bundle) (dumps []object.Dump, err error) {
	if filepath.Ext(file) != ".jso" {
		builder, err := newBuilder(opts, nil)
		if err != nil {
			return nil, err
		}
		o, err := builder.Compile(file)
		if err != nil {
			return nil, err
		}
		return []object.Dump{o.Dump(file)}, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	members, err := object.ReadArchive(file, data)
	for _, member := range members {
		o, err := object.Load(member.Data)
		if err != nil {
			return nil, object.Unreadable(file, err)
		}
		dumps = append(dumps, o.Dump(member.Path))
	}
	return dumps, err
}
