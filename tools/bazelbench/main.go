// Bazelbench times js_bundle under real Bazel, against esbuild as one sandboxed action on the same app.
// `make bench-bazel` runs it in the root of the repository.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"rules_jsld/tools/syntheticapp"
	"rules_jsld/tools/workspace"
)

var (
	bazel   = flag.String("bazel", "bazel", "The Bazel to run.")
	jsld    = flag.String("jsld", "jsld", "The prebuilt jsld.")
	modules = flag.Int("modules", 10000, "How many modules to generate.")
	seed    = flag.Uint64("seed", 1, "Varies the generated app.")
	source  = flag.String("source", "", "Use the app in this folder. It prints the word "+syntheticapp.Marker+" from the module to edit.")
	entry   = flag.String("entry", "entry.tsx", "The app's entry point, in its top folder.")
	lock    = flag.String("lock", "package-lock.json", "The lock file of the app's packages. The default one has React.")
	runs    = flag.Int("runs", 9, "How many edits to time.")
	cleans  = flag.Int("cleans", 5, "How many clean builds to time.")
	latency = flag.Duration("remote", 0, "Measure against a remote cache with this latency, such as 20ms.")
	growth  = flag.Bool("growth", false, "Compare loading and analysis with those of ten times the modules.")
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
	switch {
	case *modules < 1 || *runs < 1 || *cleans < 1:
		return errors.New("-modules, -runs and -cleans must be 1 or more")
	case *growth && (*source != "" || *keep != "" || *latency > 0):
		return errors.New("-growth measures generated apps on this machine, so it cannot go with -source, -keep or -remote")
	case *growth:
		return compareGrowth()
	}
	a, err := loadApp(*modules)
	if err != nil {
		return err
	}
	leaf, err := a.leaf()
	if err != nil {
		return err
	}
	return inWorkspace(a, func(w workspace.Workspace, scratch string) error {
		if err := installPeer(w); err != nil || *keep != "" {
			return err
		}
		fmt.Printf("%d files; editing %s\n", len(a.files), leaf)
		// The first build warms the server's JIT, for the benefit of all.
		if _, err := w.Run("build", "//:app", "//:esbuild"); err != nil {
			return err
		}
		b := &benchmark{Workspace: w, scratch: scratch, leaf: leaf, leafText: a.files[leaf]}
		if *latency > 0 {
			return b.runRemote()
		}
		return b.run()
	})
}

// inWorkspace calls use with a workspace of the app and a folder for other files, and then removes them.
func inWorkspace(a app, use func(w workspace.Workspace, scratch string) error) error {
	scratch, err := os.MkdirTemp("", "bazelbench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	w := workspace.Workspace{Bazel: *bazel, Dir: cmp.Or(*keep, filepath.Join(scratch, "app")), OutputBase: filepath.Join(scratch, "output")}
	if err := a.write(w); err != nil {
		return err
	}
	defer w.Expunge()
	return use(w, scratch)
}
