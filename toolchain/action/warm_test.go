package action

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rules_jsld/tools/churn"
	"rules_jsld/tools/workspace"
	"rules_jsld/worker"
)

// bundleOptions holds one flag for each stage that takes options.
type bundleOptions struct{ profile, runtime, link string }

// outcome is all that a user sees of a build.
type outcome struct {
	failed   bool
	messages string
	files    map[string]string
}

// build runs the actions of a churn project as the rules declare them, up to the first that fails.
func (b bazel) build(opts bundleOptions) (result outcome) {
	// No action may lean on an earlier output.
	if err := os.RemoveAll(filepath.Join(b.sandbox, bin)); err != nil {
		b.t.Fatal(err)
	}
	b.write(bin+"keep", "")
	var inputs []worker.Input
	run := func(verb, out string, args ...string) {
		if result.failed {
			return
		}
		exitCode, output := b.try(b.t.Context(), inputs, append([]string{verb, "--out=" + bin + out}, args...)...)
		result.failed, result.messages = exitCode != 0, result.messages+output
		if !result.failed && verb != "link" {
			digest := sha256.Sum256([]byte(b.read(bin + out)))
			inputs = append(inputs, worker.Input{Path: bin + out, Digest: string(digest[:])})
		}
	}
	const sourcemap, dep = "--sourcemap=linked", "node_modules/dep"
	run("compile", "dep.jso", sourcemap, opts.profile, "--src="+dep, "--package="+dep)
	run("manifest", "dep.json", "--label=//:dep", "--package="+dep, "--package-name=dep", "--object="+bin+"dep.jso")

	configs := []string{"--tsconfig=tsconfig.json", "--package-json=package.json"}
	run("settings", "settings.json", append(configs, "--src=main.js")...)
	manifest := append(configs, "--label=//:app", "--dep=//:dep")
	files, err := workspace.Read(b.sandbox)
	if err != nil {
		b.t.Fatal(err)
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if !strings.HasPrefix(file, bin) && !strings.HasPrefix(file, dep) && file != "tsconfig.json" && file != "package.json" {
			object := strings.ReplaceAll(file, "/", "_") + ".jso"
			run("compile", object, sourcemap, opts.profile, "--src="+file, "--settings="+bin+"settings.json")
			manifest = append(manifest, "--object="+bin+object)
		}
	}
	run("manifest", "manifest.json", manifest...)
	run("runtime", "runtime.jso", sourcemap, opts.profile, opts.runtime)
	run("link", "app", slices.Concat([]string{sourcemap, opts.profile, opts.runtime, opts.link, "--target-manifest=" + bin + "dep.json"}, linkArgs[2:])...)
	result.files, _ = workspace.Read(filepath.Join(b.sandbox, bin, "app")) // A failure leaves no folder.
	return result
}

func TestWarmEqualsCold(t *testing.T) {
	warm := newBazel(t, 1<<30)
	project := churn.New(t, warm.sandbox)
	opts := bundleOptions{"--minify=false", "--format=esm", "--manifest"}
	compare := func(what string, broken bool) {
		cold := bazel{t, warm.sandbox, handler(worker.NewCache(0))}
		got, want := warm.build(opts), cold.build(opts)
		if got.failed != want.failed || got.messages != want.messages || !maps.Equal(got.files, want.files) {
			t.Fatalf("after %s, with %v, the worker gives\n%+v\nand a fresh process gives\n%+v", what, opts, got, want)
		}
		if !broken && (got.failed || len(got.files) == 0) {
			t.Fatalf("after %s, with %v, the build fails:\n%s", what, opts, got.messages)
		}
	}
	project.Run(func(what string, broken bool) {
		compare(what, broken)
		switch project.IntN(24) {
		case 0:
			opts.profile = project.Pick("--minify=false", "--minify", "--target=es2017", "--sourcemap=inline", "--define=console.log=print")
		case 1:
			opts.runtime = project.Pick("--format=esm", "--format=cjs", "--format=iife", "--platform=node", "--integrity", "--public-path=/p/")
		case 2:
			opts.link = project.Pick("--manifest", "--metafile", "--entry-names=[name]-[hash]", "--inline-dynamic-imports",
				"--runtime-chunk=shared", "--min-chunk-size=200", "--treeshake=false", "--pathinfo", "--manual-chunks=dep=vendor")
		default:
			return
		}
		compare(fmt.Sprint(what, " and a change of option"), broken)
	})
}
