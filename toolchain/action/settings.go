package action

import (
	"context"
	"errors"
	"strings"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/project"
)

// runSettings writes the project.Settings of a target, so that its compiles depend on no other field
// of its tsconfig and package.json.
func runSettings(_ context.Context, c *call) diag.List {
	config := c.configFlags()
	sample := c.flags.String("src", "", "One of the target's sources, to choose among the projects that the tsconfig refers to.")
	if err := c.parse(); err != nil {
		return failure(err)
	}
	files, err := c.sources(config.files()...)
	if err != nil {
		return failure(err)
	}
	settings, err := files.resolver(logicalPath(config.tsconfig), configPackages(files.paths(), files.read)).Settings(logicalPath(*sample))
	if d, ok := errors.AsType[diag.Diagnostic](err); ok && strings.HasPrefix(d.Text, "cannot find") {
		err = d.WithHint("Bazel supplies only declared files. Make the tsconfig a js_tsconfig, with this one in its deps.")
	}
	if err != nil {
		return failure(err)
	}
	if config.packageJSON != "" {
		own, err := readPackage(files.read, logicalPath(config.packageJSON))
		if err != nil {
			return failure(err)
		}
		settings.Type = own.Type // also for a source that is not below it
	}
	return c.writeJSON(settings)
}

func readPackage(read func(path string) ([]byte, error), path string) (*project.Package, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return project.ParsePackage(path, data)
}
