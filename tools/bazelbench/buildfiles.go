package main

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/buildtools/build"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
)

//go:embed esbuild.bzl
var esbuildRule string

const (
	buildHead = `load("@rules_jsld//rules:defs.bzl", %s)
package(default_visibility = ["//visibility:public"])
`
	folderTargets = `
filegroup(name = "files", srcs = %[1]s)
js_library(name = "lib", srcs = %[1]s, deps = %s, tsconfig = %s)
`
	rootTargets = `
js_bundle(name = "app", entry_points = [%[1]s], deps = [":lib"], minify = True, sourcemap = "linked", define = {"process.env.NODE_ENV": '"production"'})
esbuild(name = "esbuild", entry = %[1]s, srcs = %s + glob(["*.json"]))
js_library(name = "packages", deps = %s)
js_source_tree(name = "installed", deps = [":packages"])
exports_files(glob(["*.json"]))
`
)

// library is the js_library of one folder.
type library struct{ srcs, deps []string }

// buildFiles returns the Bazel files for an app: a library for each folder, and three targets in the root.
// :app and :esbuild bundle the same entry, and :installed lays out the packages that :esbuild needs.
func (a app) buildFiles() (map[string]string, error) {
	libraries, err := a.scanLibraries()
	if err != nil {
		return nil, err
	}
	tsconfig := "None"
	if _, found := a.files["tsconfig.json"]; found {
		tsconfig = quote("//:tsconfig.json")
	}
	allFiles, packages := []string{"//node_modules:files"}, []string{}
	for folder, lib := range libraries {
		allFiles = append(allFiles, label(folder, "files"))
		packages = append(packages, lib.deps...)
	}
	packages = slices.DeleteFunc(packages, func(dep string) bool { return !strings.HasPrefix(dep, "@npm") })

	files := map[string]string{"esbuild.bzl": esbuildRule}
	for folder, lib := range libraries {
		head, targets := fmt.Sprintf(buildHead, `"js_library"`), fmt.Sprintf(folderTargets, list(lib.srcs), list(lib.deps), tsconfig)
		if folder == "." {
			head = `load(":esbuild.bzl", "esbuild")` + "\n" + fmt.Sprintf(buildHead, `"js_bundle", "js_library", "js_source_tree"`)
			targets += fmt.Sprintf(rootTargets, quote(a.entry), list(allFiles), list(packages))
		}
		name := path.Join(folder, "BUILD.bazel")
		file, err := build.ParseBuild(name, []byte(head+targets))
		if err != nil {
			return nil, err
		}
		files[name] = string(build.Format(file))
	}
	return files, nil
}

// scanLibraries groups an app's modules by folder, and works out dependencies from their imports.
func (a app) scanLibraries() (map[string]*library, error) {
	compiler, err := compile.New(options.Default().Profile)
	if err != nil {
		return nil, err
	}
	var modules []string
	libraries := map[string]*library{}
	for name := range a.files {
		if compiler.Handles(name) && !slices.Contains([]string{"tsconfig.json", "package.json", a.lockFile}, name) {
			modules = append(modules, name)
			libraries[path.Dir(name)] = &library{}
		}
	}
	for _, name := range modules {
		folder := path.Dir(name)
		lib := libraries[folder]
		lib.srcs = append(lib.srcs, ":"+path.Base(name))
		module := compiler.Compile(compile.Input{Path: name, Contents: []byte(a.files[name])})
		for _, record := range module.Imports {
			specifier := module.Text(record.Specifier)
			if record.Flags&object.Helpers != 0 {
				continue
			}
			if !strings.HasPrefix(specifier, ".") {
				lib.deps = append(lib.deps, packageLabel(specifier))
				continue
			}
			other := path.Join(folder, specifier)
			if libraries[other] == nil {
				other = path.Dir(other)
			}
			if other != folder {
				lib.deps = append(lib.deps, label(other, "lib"))
			}
		}
		if strings.HasSuffix(name, "sx") {
			lib.deps = append(lib.deps, packageLabel("react")) // for JSX
		}
	}
	return libraries, nil
}

func label(folder, name string) string { return "//" + strings.TrimSuffix(folder, ".") + ":" + name }

// packageLabel returns the target of the package that a bare specifier is in.
func packageLabel(specifier string) string {
	name, rest, _ := strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") {
		inScope, _, _ := strings.Cut(rest, "/")
		name += "/" + inScope
	}
	return "@npm//" + name
}

func quote(text string) string { return build.FormatString(&build.StringExpr{Value: text}) }

// list spells a set of strings in Starlark.
func list(items []string) string {
	var quoted []string
	for _, item := range slices.Compact(slices.Sorted(slices.Values(items))) {
		quoted = append(quoted, quote(item))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
