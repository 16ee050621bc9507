// Package lockfiles_test gives damaged files to the npm extension, which it runs in Go's Starlark interpreter.
// That takes milliseconds where Bazel takes a second. tests/bazel runs the same code in real Bazel.
package lockfiles_test

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"golang.org/x/tools/txtar"
)

var (
	damages = flag.Int("damages", 250, "How many damaged copies of each file to try.")
	seed    = flag.Uint64("seed", 1, "Varies the damage.")
)

// subject is a file to damage, in a project that is otherwise sound.
type subject struct{ project, lockFile, file string }

var subjects = []subject{
	{"npm", "package-lock.json", "package-lock.json"},
	{"npm", "package-lock.json", "package.json"},
	{"pnpm", "pnpm-lock.yaml", "pnpm-lock.yaml"},
	{"pnpm", "pnpm-lock.yaml", "pnpm-workspace.yaml"},
	{"pnpm", "pnpm-lock.yaml", ".npmrc"},
}

func (s subject) files(t testing.TB) map[string]string {
	archive, err := txtar.ParseFile("testdata/" + s.project + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

var (
	namesFile   = regexp.MustCompile(`package-lock\.json|pnpm-lock\.yaml|package\.json|pnpm-workspace\.yaml|\.npmrc`)
	givesRemedy = regexp.MustCompile(`\. (If [^.]*, r|R)(un|emove|estore) |\. (Set|Correct|Delete|Make|Rename) `)
)

// try returns the extension's refusal, if any, of a project in which the subject has the given text.
// It fails the test on any other error, and on a refusal that lacks a file's name or a remedy.
func (s subject) try(t *testing.T, files map[string]string, contents string) refusal {
	t.Helper()
	files = maps.Clone(files)
	files[s.file] = contents
	_, err := evaluate(files, s.lockFile)
	said, refused := errors.AsType[refusal](err)
	if stack, located := errors.AsType[*starlark.EvalError](err); located && !refused {
		t.Fatalf("%s\non this %s:\n%s", stack.Backtrace(), s.file, contents)
	} else if err != nil && !(namesFile.MatchString(string(said)) && givesRemedy.MatchString(string(said))) {
		t.Fatalf("this names no file or no remedy: %v\non this %s:\n%s", err, s.file, contents)
	}
	return said
}

// The other tests would pass on projects that are always refused, so this holds those to their meaning.
func TestSoundProjects(t *testing.T) {
	for _, s := range subjects {
		e, err := evaluate(s.files(t), s.lockFile)
		if err != nil {
			t.Fatal(err)
		}
		want := []string{
			"file:///local.tgz", "https://registry.test/host/-/host-1.0.0.tgz", "https://registry.test/host/-/host-2.0.0.tgz",
			"https://registry.test/plugin/-/plugin-1.0.0.tgz", "https://scope.test:8443/npm/@scope/left/-/left-1.0.0.tgz",
		}
		if got := slices.Compact(slices.Sorted(slices.Values(e.downloads))); !slices.Equal(got, want) {
			t.Errorf("%s downloads %q, want %q", s.lockFile, got, want)
		}
		if member := e.buildFiles["npm/packages/ui/BUILD.bazel"]; !strings.Contains(member, `known_as = "@npm//packages/ui:host"`) {
			t.Errorf("%s gives packages/ui no host:\n%s", s.lockFile, member)
		}
	}
}

func TestRefusals(t *testing.T) {
	npm, pnpm, npmrc := subjects[0], subjects[2], subjects[4]
	for _, c := range []struct {
		subject
		old, replacement, says string
	}{
		{npm, `"version": "2.0.0"`, `"version": 2`, "package-lock.json has a value that is not text at packages > node_modules/new-host > version. "},
		{pnpm, "importers:", "other:", "pnpm-lock.yaml is out of date: package.json has gained @scope/left. "},
		{npm, `"packages/ui": {`, `"ui/../../up": {`, `package-lock.json has "ui/../../up" for a folder. `},
		{npm, `"name": "host"`, `"name": "../host"`, `package-lock.json has "../host" for a package's name. `},
		{npm, "sha1-", "sha1-?", "package-lock.json has no valid integrity for local"},
		{pnpm, "  plugin@1.0.0:\n", "  plugin@1.0.0: yes\n", "pnpm-lock.yaml has a value that is not a mapping at packages > plugin@1.0.0. "},
		{pnpm, "settings:", ":", "pnpm-lock.yaml cannot be read at line 3. "},
		{npmrc, "registry=https://registry", "registry=registry", "the registry of host is not a URL. Correct it in .npmrc"},
	} {
		files := c.files(t)
		if said := c.try(t, files, strings.Replace(files[c.file], c.old, c.replacement, 1)); !strings.Contains(string(said), c.says) {
			t.Errorf("with %s, the extension says %q, want %q", c.replacement, said, c.says)
		}
	}
}

var (
	token = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'|\{[^{}]*\}|[^\s:,={}"']+|[:,={}]`)
	junk  = []string{
		"", "null", "1", "true", "[]", "{}", `["a"]`, `{"a": 1}`, "{a: b}", "{", "[", "'", `"`, ":", ": ", "? ", "- ", "#", "---", "\n", "\t", "${", "<<<<<<< HEAD",
	}
	junkText = []string{
		"", ".", "..", "../up", "a/../../up", "/root", "a//b", "a:b", `a\\b`, "@", "@a", "@a/", "a/b/c", "%s", "é", `\u0000`, "\x01", `\n`, "(", "a@1(b", "link:", "link:a:b", "file:",
		"https://", "https://a:b/", "https://a b/", "node_modules/", "node_modules/..", "patches", "sha512-", `\"), evil(name = \"`, `"), evil(name = "`,
	}
)

// damage makes one change of the kinds that merges, editors and full disks make, or else a malicious one.
func damage(contents string, random *rand.Rand) string {
	lines, tokens := strings.SplitAfter(contents, "\n"), token.FindAllStringIndex(contents, -1)
	if len(tokens) == 0 {
		return contents
	}
	line, at := random.IntN(len(lines)), tokens[random.IntN(len(tokens))]
	before, old, after := contents[:at[0]], contents[at[0]:at[1]], contents[at[1]:]
	switch other := junkText[random.IntN(len(junkText))]; random.IntN(9) {
	case 0:
		return contents[:random.IntN(len(contents))]
	case 1:
		return strings.Join(slices.Delete(lines, line, line+1), "")
	case 2:
		return strings.Join(slices.Insert(lines, line, lines[random.IntN(len(lines))]), "")
	case 3, 4:
		return before + junk[random.IntN(len(junk))] + after
	case 5:
		return before + other + after
	case 6:
		return before + `"` + other + `"` + after
	case 7:
		return before + old[:len(old)/2] + other + old[len(old)/2:] + after
	default: // Everywhere, so that references to it still hold.
		return strings.ReplaceAll(contents, strings.Trim(old, `"'`), other)
	}
}

func TestDamagedFiles(t *testing.T) {
	for _, s := range subjects {
		t.Run(s.file, func(t *testing.T) {
			t.Parallel()
			files, random := s.files(t), rand.New(rand.NewPCG(*seed, 0))
			for range *damages {
				contents := damage(files[s.file], random)
				for random.IntN(3) == 0 {
					contents = damage(contents, random)
				}
				s.try(t, files, contents)
			}
		})
	}
}

func FuzzLockFiles(f *testing.F) {
	var projects []map[string]string
	for i, s := range subjects {
		projects = append(projects, s.files(f))
		f.Add(uint8(i), projects[i][s.file])
	}
	f.Fuzz(func(t *testing.T, which uint8, contents string) {
		i := int(which) % len(subjects)
		subjects[i].try(t, projects[i], contents)
	})
}
