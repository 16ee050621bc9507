package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rules_jsld/tools/syntheticapp"
	"rules_jsld/tools/workspace"
)

// app is the project that is built.
type app struct {
	files           map[string]string
	entry, lockFile string // two of the files, both in the top folder
}

// loadApp returns the app that the flags name, or else a generated one of the given size.
func loadApp(modules int) (a app, err error) {
	a = app{entry: *entry, lockFile: filepath.Base(*lock)}
	if *source != "" {
		a.files, err = workspace.Read(*source, "node_modules", ".git")
	} else {
		a.files, err = syntheticapp.Generate(modules, *seed)
	}
	if err != nil {
		return a, err
	}
	if _, found := a.files[a.entry]; !found || strings.Contains(a.entry, "/") {
		return a, fmt.Errorf("the app's top folder has no %s. Name its entry point with -entry", a.entry)
	}
	locked, err := os.ReadFile(*lock)
	a.files[a.lockFile] = string(locked)
	return a, err
}

// leaf returns the module to edit.
func (a app) leaf() (string, error) {
	for name, text := range a.files {
		if strings.Contains(text, syntheticapp.Marker) {
			return name, nil
		}
	}
	return "", fmt.Errorf("no file of the app holds the word %s. Put it in a string that the app prints", syntheticapp.Marker)
}

// write makes a workspace of the app, in which //:app can be built.
func (a app) write(w workspace.Workspace) error {
	checkout, err := os.Getwd()
	if err != nil {
		return err
	}
	binary, err := filepath.Abs(*jsld)
	if err != nil {
		return err
	}
	bazelFiles, err := a.buildFiles()
	if err != nil {
		return err
	}
	registry, err := exec.Command("npm", "config", "get", "registry").Output()
	if err != nil {
		return fmt.Errorf("asking npm for its registry: %w", err)
	}
	return errors.Join(w.Init(checkout, binary), w.Write(map[string]string{".npmrc": "registry=" + string(registry)}),
		w.Write(a.files), w.Write(bazelFiles), w.UseLockFile("npm", "//:"+a.lockFile))
}

// installPeer adds what //:esbuild needs: the program, and as source files the packages that //:app depends on.
// So esbuild's time holds no unpacking, and no reading of the lock file.
func installPeer(w workspace.Workspace) error {
	found, _ := filepath.Glob("node_modules/@esbuild/*/bin/esbuild")
	if len(found) == 0 {
		return errors.New("esbuild is not in node_modules. Run: npm ci")
	}
	program, err := os.ReadFile(found[0]) // A copy, since a sandbox may not see where a link leads.
	if err != nil {
		return err
	}
	if _, err := w.Run("build", "//:installed"); err != nil {
		return err
	}
	packages, err := workspace.Read(w.Path("bazel-bin/installed"))
	if err != nil {
		return err
	}
	packages["node_modules/BUILD.bazel"] = `filegroup(name = "files", srcs = glob(["**"]), visibility = ["//visibility:public"])` + "\n"
	return errors.Join(w.Write(packages), os.WriteFile(w.Path("esbuild.bin"), program, 0o777))
}
