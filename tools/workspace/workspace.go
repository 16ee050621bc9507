// Package workspace runs real Bazel in a workspace that uses this checkout of the rules.
// The tests and the Bazel benchmark share it.
package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
)

// Workspace is a folder to run Bazel in.
type Workspace struct {
	Bazel string // the program
	Dir   string
	// OutputBase keeps all that Bazel writes. Empty means Bazel's usual place, which outlasts the run.
	OutputBase string
	Env        []string // NAME=value, on top of this process's own
}

// Init makes the folder a module that depends on the rules in a checkout, and on a prebuilt jsld.
func (w Workspace) Init(checkout, jsld string) error {
	version, err := os.ReadFile(filepath.Join(checkout, ".bazelversion"))
	if err != nil {
		return err
	}
	return w.Write(map[string]string{
		"MODULE.bazel": fmt.Sprintf("bazel_dep(name = \"rules_jsld\")\nlocal_path_override(module_name = \"rules_jsld\", path = %q)\n", checkout),
		".bazelrc": "common --lockfile_mode=off --noshow_progress --color=no\n" +
			"common " + strconv.Quote("--repo_env=JSLD_BINARY="+jsld) + "\n",
		".bazelversion": string(version),
	})
}

// UseLockFile adds a repository with the packages of a lock file, given by its label.
func (w Workspace) UseLockFile(repository, label string) error {
	module, err := os.ReadFile(w.Path("MODULE.bazel"))
	if err != nil {
		return err
	}
	return w.Write(map[string]string{"MODULE.bazel": fmt.Sprintf(`%s
%[2]s = use_extension("@rules_jsld//rules:extensions.bzl", "npm")
%[2]s.lock(name = %[2]q, file = %[3]q)
use_repo(%[2]s, %[2]q)
`, module, repository, label)})
}

// Path returns where a file of the workspace is.
func (w Workspace) Path(name string) string { return filepath.Join(w.Dir, filepath.FromSlash(name)) }

// Write creates or replaces files, given by name.
func (w Workspace) Write(files map[string]string) error {
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(w.Path(name)), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(w.Path(name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Run runs a Bazel command and returns all that it printed, which an error holds too.
func (w Workspace) Run(args ...string) (string, error) {
	startup := []string{"--max_idle_secs=300"} // in case the caller dies before its shutdown
	if w.OutputBase != "" {
		startup = append(startup, "--output_base="+w.OutputBase)
	}
	command := exec.Command(w.Bazel, append(startup, args...)...)
	command.Dir, command.Env = w.Dir, append(os.Environ(), w.Env...)
	output, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("bazel %q: %w\n%s", args, err, output)
	}
	return string(output), err
}

// Expunge stops the server, and removes the output base with its read-only files.
func (w Workspace) Expunge() { _, _ = w.Run("clean", "--expunge") }

// Action is an action that a build ran, as Bazel's execution log tells it.
type Action struct {
	Mnemonic    string
	TargetLabel string
	Runner      string // such as worker, local or linux-sandbox
	CacheHit    bool   // its result came from a remote or disk cache
}

// Build runs bazel build, and returns the actions that it ran.
func (w Workspace) Build(args ...string) ([]Action, error) {
	log, err := os.CreateTemp("", "execution-*.json")
	if err != nil {
		return nil, err
	}
	defer os.Remove(log.Name())
	log.Close()
	if _, err := w.Run(append([]string{"build", "--execution_log_json_file=" + log.Name()}, args...)...); err != nil {
		return nil, err
	}
	if log, err = os.Open(log.Name()); err != nil { // Bazel has replaced the file.
		return nil, err
	}
	defer log.Close()
	var actions []Action
	for decoder := json.NewDecoder(log); ; {
		var action Action
		if err := decoder.Decode(&action); errors.Is(err, io.EOF) {
			return actions, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading Bazel's execution log: %w", err)
		}
		actions = append(actions, action)
	}
}

// Count returns how many actions of each mnemonic really ran.
func Count(actions []Action) map[string]int {
	counts := map[string]int{}
	for _, action := range actions {
		if !action.CacheHit {
			counts[action.Mnemonic]++
		}
	}
	return counts
}

// Read returns the text of every file under a folder, by its path there. It enters no folder with a skipped name.
func Read(dir string, skipped ...string) (map[string]string, error) {
	files := map[string]string{}
	root := os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains(skipped, entry.Name()) {
			return fs.SkipDir
		} else if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	})
	return files, err
}
