// Bazelbench times js_bundle under real Bazel, against esbuild as one sandboxed action on the same app.
// `make bench-bazel` runs it in the root of the repository.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rules_jsld/tools/syntheticapp"
	"rules_jsld/tools/workspace"
)

var (
	bazel   = flag.String("bazel", "bazel", "The Bazel to run.")
	jsld    = flag.String("jsld", "jsld", "The prebuilt jsld.")
	modules = flag.Int("modules", 10000, "How many modules to generate.")
	seed    = flag.Uint64("seed", 1, "Varies the generated app.")
	source  = flag.String("source", "", "Use the app in this folder. It has a tsconfig.json, imports only React, and prints the word "+syntheticapp.Marker+" from the module to edit.")
	entry   = flag.String("entry", "entry.tsx", "The app's entry point, in its top folder.")
	runs    = flag.Int("runs", 9, "How many edits to time.")
	latency = flag.Duration("remote", 0, "Measure against a remote cache with this latency, such as 20ms.")
	keep    = flag.String("keep", "", "Only write the workspace, into this folder.")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if *runs < 1 {
		return errors.New("-runs must be 1 or more")
	}
	app, err := loadApp()
	if err != nil {
		return err
	}
	if *keep != "" {
		return writeWorkspace(workspace.Workspace{Dir: *keep}, app)
	}
	scratch, err := os.MkdirTemp("", "bazelbench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	w := workspace.Workspace{Bazel: *bazel, Dir: filepath.Join(scratch, "app"), OutputBase: filepath.Join(scratch, "output")}
	if err := writeWorkspace(w, app); err != nil {
		return err
	}
	defer w.Run("clean", "--expunge") // It stops the server, and removes its read-only files.
	for leaf, text := range app {
		if strings.Contains(text, syntheticapp.Marker) {
			fmt.Printf("%d files; editing %s\n", len(app), leaf)
			b := &benchmark{Workspace: w, leaf: leaf, leafText: text}
			if *latency > 0 {
				return b.runRemote(scratch)
			}
			return b.run()
		}
	}
	return fmt.Errorf("no file in %s holds the word %s; put it in a string that the app prints", *source, syntheticapp.Marker)
}

func loadApp() (map[string]string, error) {
	if *source != "" {
		return workspace.Read(*source)
	}
	return syntheticapp.Generate(*modules, *seed)
}

func writeWorkspace(w workspace.Workspace, app map[string]string) error {
	checkout, err := os.Getwd()
	if err != nil {
		return err
	}
	binary, err := filepath.Abs(*jsld)
	if err != nil {
		return err
	}
	esbuild, _ := filepath.Glob("node_modules/@esbuild/*/bin/esbuild")
	if len(esbuild) == 0 {
		return errors.New("esbuild is not in node_modules. Run: npm ci")
	}
	program, err := os.ReadFile(esbuild[0]) // A copy, since a sandbox may not see where a link leads.
	if err != nil {
		return err
	}
	bazelFiles, err := buildFiles(app, *entry)
	if err != nil {
		return err
	}
	err = errors.Join(w.Init(checkout, binary), w.Write(app), w.Write(bazelFiles),
		os.WriteFile(w.Path("esbuild.bin"), program, 0o777))
	for name := range npmPackages {
		err = errors.Join(err, os.CopyFS(w.Path("node_modules/"+name), os.DirFS("node_modules/"+name)))
	}
	return err
}

// runBundle returns what a bundle prints in Node.
func runBundle(w workspace.Workspace, target string) (string, error) {
	// Outside a package, Node takes .js files for CommonJS.
	files, err := workspace.Read(w.Path("bazel-bin/" + target))
	if err != nil {
		return "", err
	}
	files["package.json"] = `{"type": "module"}`
	copied := workspace.Workspace{Dir: filepath.Join(w.Dir, "..", "run", target)}
	if err := copied.Write(files); err != nil {
		return "", err
	}
	output, err := exec.Command("node", copied.Path(strings.TrimSuffix(*entry, filepath.Ext(*entry))+".js")).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("running //:%s in Node: %w\n%s", target, err, output)
	}
	return string(output), err
}
