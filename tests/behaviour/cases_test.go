package behaviour

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// A case is a txtar file whose first file is the entry. Its bundles must print what Node prints for
// it unbundled, or else the file named want. Lines of its comment can set:
//
//	args:     more flags
//	formats:  those to try, in place of esm, cjs and iife
//	minify:   yes or no, to try only one
//	drops:    words that no script may hold
//	keeps:    words that some script must hold
//	says:     text that the diagnostics must hold; without any, there must be none
//	fails:    the same, for a build that must fail
type testCase struct {
	root, entry string
	settings    map[string][]string
	want        string
}

func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*/*.txtar")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(file), "testdata/"), ".txtar"), func(t *testing.T) {
			t.Parallel()
			c := readCase(t, file)
			formats, minifying := []string{"esm", "cjs", "iife"}, []string{"no", "yes"}
			if only := c.words("formats"); only != nil {
				formats = only
			}
			if only := c.words("minify"); only != nil {
				minifying = only
			}
			for _, format := range formats {
				for _, minify := range minifying {
					c.check(t, format, minify == "yes")
				}
			}
		})
	}
}

func readCase(t *testing.T, file string) *testCase {
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	c := &testCase{root: t.TempDir(), entry: archive.Files[0].Name, settings: map[string][]string{}}
	for line := range strings.Lines(string(archive.Comment)) {
		if key, value, ok := strings.Cut(line, ": "); ok {
			c.settings[key] = append(c.settings[key], strings.TrimSpace(value))
		}
	}
	for _, f := range archive.Files {
		if writeFile(t, filepath.Join(c.root, f.Name), string(f.Data)); f.Name == "want" {
			c.want = string(f.Data)
		}
	}
	if c.want == "" && c.settings["fails"] == nil {
		if c.want = runNode(t, filepath.Join(c.root, c.entry)); c.want == "" {
			t.Fatal("the program prints nothing")
		}
	}
	return c
}

func (c *testCase) words(key string) (words []string) {
	for _, line := range c.settings[key] {
		words = append(words, strings.Fields(line)...)
	}
	return words
}

func (c *testCase) check(t *testing.T, format string, minify bool) {
	name, args := format, []string{"main=" + c.entry, "--platform=node", "--format=" + format}
	if minify {
		name, args = name+"-minified", append(args, "--minify")
	}
	out := filepath.Join(c.root, "out", name)
	result, problems := build(t, c.root, out, append(args, c.words("args")...)...)
	expected := slices.Concat(c.settings["says"], c.settings["fails"])
	for _, text := range expected {
		if !strings.Contains(problems.String(), text) {
			t.Errorf("%s: the diagnostics lack %q:\n%s", name, text, problems)
		}
	}
	if (result == nil) != (c.settings["fails"] != nil) || expected == nil && problems != nil {
		t.Fatalf("%s: built: %t, with diagnostics:\n%s", name, result != nil, problems)
	}
	if result == nil {
		return
	}

	var scripts bytes.Buffer
	for _, f := range result.Files {
		_, _ = f.WriteTo(&scripts)
	}
	for key, wanted := range map[string]bool{"keeps": true, "drops": false} {
		for _, word := range c.words(key) {
			if strings.Contains(scripts.String(), word) != wanted {
				t.Errorf("%s: it is false that the bundle %s %s:\n%s", name, key, word, &scripts)
			}
		}
	}
	if got := runNode(t, filepath.Join(out, "main.js")); got != c.want {
		t.Errorf("%s printed:\n%s\nand should print:\n%s\n%s", name, got, c.want, &scripts)
	}
}

func runNode(t *testing.T, file string) string {
	command := exec.CommandContext(t.Context(), "node", "--no-warnings", file)
	command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "NODE_") })
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Errorf("node %s: %v", file, err)
	}
	return string(printed)
}
