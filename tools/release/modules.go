package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/bazelbuild/buildtools/build"
)

// sourceOnly starts the part of MODULE.bazel that names rules_go and Gazelle.
const sourceOnly = "\n# All that follows builds jsld from source."

// module is a Bazel module as it is released.
type module struct {
	name   string
	target string // what the registry builds to try it
	files  map[string][]byte
}

func (r *release) modules(binaries string) ([]module, error) {
	rules, rulesErr := tracked("", "LICENSE", "README.md", "BUILD.bazel", "MODULE.bazel", "rules", ":!rules/gazelle", "toolchain/BUILD.bazel", "toolchain/extension.bzl")
	gazelle, gazelleErr := tracked("rules/gazelle/", "LICENSE", "rules/gazelle", ":!*/testdata/*", ":!*_test.go", ":!*.conf")
	if err := errors.Join(rulesErr, gazelleErr); err != nil {
		return nil, err
	}
	head, _, found := bytes.Cut(rules["MODULE.bazel"], []byte(sourceOnly))
	if !found {
		return nil, fmt.Errorf("MODULE.bazel has lost this comment; put it back:%s", sourceOnly)
	}
	rules["toolchain/release.bzl"] = []byte(binaries)
	rules["MODULE.bazel"], rulesErr = r.withVersion(head)
	gazelle["MODULE.bazel"], gazelleErr = r.withVersion(gazelle["MODULE.bazel"])
	return []module{
		{"rules_jsld", "@rules_jsld//rules:jsld", rules},
		{"rules_jsld_gazelle", "@rules_jsld_gazelle", gazelle},
	}, errors.Join(rulesErr, gazelleErr)
}

// tracked reads the files that git knows or would add, and names them without a prefix.
func tracked(prefix string, pathspecs ...string) (map[string][]byte, error) {
	names, err := output(nil, "git", append([]string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"}, pathspecs...)...)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name := range strings.SplitSeq(strings.TrimSuffix(names, "\x00"), "\x00") {
		if files[strings.TrimPrefix(name, prefix)], err = os.ReadFile(name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// withVersion sets the version of a module, and of its dependency on rules_jsld.
func (r *release) withVersion(text []byte) ([]byte, error) {
	file, err := build.ParseModule("MODULE.bazel", text)
	if err != nil {
		return nil, err
	}
	for _, call := range file.Rules("") {
		if call.Kind() == "module" || call.Kind() == "bazel_dep" && call.Name() == "rules_jsld" {
			call.SetAttr("version", &build.StringExpr{Value: r.version})
		}
	}
	return build.Format(file), nil
}

// archive has no time or owner in it, so one commit always gives the same bytes.
func (m module) archive(folder string) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	entries := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(m.files)) {
		if err := entries.WriteHeader(&tar.Header{Name: folder + "/" + name, Mode: 0o644, Size: int64(len(m.files[name]))}); err != nil {
			return nil, err
		}
		if _, err := entries.Write(m.files[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(entries.Close(), compressor.Close())
	return packed.Bytes(), err
}
