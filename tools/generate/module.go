package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const (
	marker  = "# `make generate` writes the rest of this file from go.mod.\n"
	esbuild = "github.com/evanw/esbuild"
)

// updateModule lists the Go modules that jsld is built from, on any platform that it is built for.
// go_deps.from_file would hand our test dependencies, and a warning about go.mod's replace, to every user.
func updateModule(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	head, _, found := strings.Cut(string(text), marker)
	if !found {
		return fmt.Errorf("%s has lost this line; put it back:\n%s", path, marker)
	}
	var modules []string
	for _, goos := range []string{"linux", "darwin", "windows"} {
		list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if .Sum}}{{.Path}} {{.Version}} {{.Sum}}{{end}}{{end}}", "./toolchain/...")
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+goos, "GOARCH=amd64"), os.Stderr
		lines, err := list.Output()
		if err != nil {
			return fmt.Errorf("go list: %w", err)
		}
		modules = slices.AppendSeq(modules, strings.Lines(string(lines)))
	}
	slices.Sort(modules)

	var tags, repos, parser strings.Builder
	for _, module := range slices.Compact(modules) {
		fields := strings.Fields(module)
		pin := fmt.Sprintf("version = %q, sum = %q", fields[1], fields[2])
		if fields[0] == esbuild {
			fmt.Fprintf(&parser, "go_repository(name = %q, importpath = %q, %s, build_directives = [%q])\n",
				repoName(esbuild), esbuild, pin, "gazelle:go_visibility @rules_jsld//toolchain/esbuild:__pkg__")
			continue
		}
		fmt.Fprintf(&tags, "go_deps.module(path = %q, %s)\n", fields[0], pin)
		fmt.Fprintf(&repos, ", %q", repoName(fields[0]))
	}
	return writeStarlark(path, fmt.Sprintf("%s%s%suse_repo(go_deps%s)\n\n%s", head, marker, &tags, &repos, &parser))
}

// repoName is Gazelle's name for a module's repository: github.com/a/b-c is com_github_a_b_c.
func repoName(module string) string {
	host, rest, _ := strings.Cut(strings.ToLower(module), "/")
	labels := strings.Split(host, ".")
	slices.Reverse(labels)
	return strings.NewReplacer("/", "_", "-", "_", ".", "_").Replace(strings.Join(append(labels, rest), "_"))
}
