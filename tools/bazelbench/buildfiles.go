package main

import (
	_ "embed"
	"fmt"
	"maps"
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

// npmPackages is what an app may import, with what each package imports in turn.
var npmPackages = map[string][]string{"react": nil, "react-dom": {":react", ":scheduler"}, "scheduler": nil}

// library is the js_library of one folder.
type library struct{ srcs, deps []string }

// buildFiles returns the Bazel files for an app: a library for each folder, and in the root the
// targets :app and :esbuild, which bundle the same entry.
func buildFiles(app map[string]string, entry string) (map[string]string, error) {
	libraries, err := scanLibraries(app)
	if err != nil {
		return nil, err
	}
	files := map[string]string{"esbuild.bzl": esbuildRule}
	for folder, lib := range libraries {
		symbols := `"js_library"`
		text := fmt.Sprintf(`js_library(name = "lib", srcs = %s, deps = %s, tsconfig = "//:tsconfig.json", visibility = ["//visibility:public"])`,
			list(lib.srcs), list(lib.deps))
		if folder == "." {
			symbols += `, "js_bundle", "js_package"`
			text = `load(":esbuild.bzl", "esbuild")` + "\n" + text + rootTargets(entry)
		}
		name := path.Join(folder, "BUILD.bazel")
		file, err := build.ParseBuild(name, fmt.Appendf(nil, "load(\"@rules_jsld//rules:defs.bzl\", %s)\n%s\n", symbols, text))
		if err != nil {
			return nil, err
		}
		files[name] = string(build.Format(file))
	}
	return files, nil
}

func rootTargets(entry string) string {
	text := fmt.Sprintf(`
exports_files(["tsconfig.json", "esbuild.bin"])
js_bundle(name = "app", entry_points = [%[1]s], deps = [":lib"], minify = True, sourcemap = "linked", define = {"process.env.NODE_ENV": '"production"'})
esbuild(name = "esbuild", entry = %[1]s, deps = [":lib"], tsconfig = "tsconfig.json")
`, quote(entry))
	for _, name := range slices.Sorted(maps.Keys(npmPackages)) {
		text += fmt.Sprintf(`js_package(name = %q, srcs = glob(["node_modules/%s/**"]), deps = %s, visibility = ["//visibility:public"])`+"\n",
			name, name, list(npmPackages[name]))
	}
	return text
}

// scanLibraries groups an app's modules by folder, and works out dependencies from their imports.
func scanLibraries(app map[string]string) (map[string]*library, error) {
	compiler, err := compile.New(options.Default().Profile)
	if err != nil {
		return nil, err
	}
	libraries := map[string]*library{}
	for name := range app {
		libraries[path.Dir(name)] = &library{}
	}
	for name, text := range app {
		if name == "tsconfig.json" {
			continue
		}
		folder := path.Dir(name)
		lib := libraries[folder]
		lib.srcs = append(lib.srcs, ":"+path.Base(name))
		module := compiler.Compile(compile.Input{Path: name, Contents: []byte(text)})
		for _, record := range module.Imports {
			specifier := module.Text(record.Specifier)
			if record.Flags&object.Helpers != 0 {
				continue
			}
			if !strings.HasPrefix(specifier, ".") {
				npmPackage, _, _ := strings.Cut(specifier, "/")
				lib.deps = append(lib.deps, "//:"+npmPackage)
				continue
			}
			other := path.Join(folder, specifier)
			if libraries[other] == nil {
				other = path.Dir(other)
			}
			if other != folder {
				lib.deps = append(lib.deps, "//"+strings.TrimSuffix(other, ".")+":lib")
			}
		}
		if strings.HasSuffix(name, "sx") {
			lib.deps = append(lib.deps, "//:react") // for JSX
		}
	}
	return libraries, nil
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
