// Generate rewrites the files that follow from others: the table of js_bundle's options, the Go
// modules that MODULE.bazel lists, and the rule reference. `make generate` runs it in the root of the repository.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/bazelbuild/buildtools/build"
)

var check = flag.Bool("check", false, "Write nothing, and fail if a file is out of date.")

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := errors.Join(writeOptions("rules/private/options.bzl"), updateModule("MODULE.bazel"),
		writeReference("docs/reference.md", "rules/defs.bzl", "rules/extensions.bzl")); err != nil {
		log.Fatal(err)
	}
}

// writeStarlark formats text as buildifier does, and writes it.
func writeStarlark(path, text string) error {
	file, err := build.Parse(path, []byte(text))
	if err != nil {
		return err
	}
	return writeFile(path, build.Format(file))
}

func writeFile(path string, formatted []byte) error {
	if old, _ := os.ReadFile(path); bytes.Equal(old, formatted) {
		return nil
	}
	if *check {
		return fmt.Errorf("%s is out of date. Run: make generate", path)
	}
	return os.WriteFile(path, formatted, 0o666)
}
