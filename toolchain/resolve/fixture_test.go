package resolve

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rules_jsld/toolchain/object"
)

// fixture maps paths to contents. The path "a -> b" is a link from a to b.
type fixture map[string]string

func (f fixture) tree() *Tree {
	tree := NewTree(nil, func(path string) ([]byte, error) { return []byte(f[path]), nil })
	for name := range f {
		if link, target, isLink := strings.Cut(name, " -> "); isLink {
			tree.Link(link, target)
		} else {
			tree.Add(name)
		}
	}
	return tree
}

// write puts the fixture in a new folder, and returns that.
func (f fixture) write(t testing.TB) string {
	root := t.TempDir()
	for name, content := range f {
		name, target, isLink := strings.Cut(name, " -> ")
		name = filepath.Join(root, name)
		check(t, os.MkdirAll(filepath.Dir(name), 0o777))
		if isLink {
			check(t, os.Symlink(filepath.Join(root, target), name))
		} else {
			check(t, os.WriteFile(name, []byte(content), 0o666))
		}
	}
	return root
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type question struct {
	Importer  string `json:"importer"`
	Kind      string `json:"kind"`
	Specifier string `json:"specifier"`
}

var kinds = map[string]object.ImportKind{
	"import": object.Static, "require": object.Require, "dynamic": object.Dynamic, "url": object.URL,
	"worker": object.Worker, "style": object.StyleImport, "script": object.Entry,
}

// agreeWithNode checks that Node and a Resolver find the same file, or both none, for each question.
// It returns how many have an answer.
func agreeWithNode(t *testing.T, root string, config Config, questions []question) (answered int) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("comparing with Node needs node on the PATH")
	}
	script, err := filepath.Abs("testdata/oracle.mjs")
	check(t, err)
	args := []string{"--experimental-import-meta-resolve", "--no-warnings"}
	for _, condition := range config.Conditions {
		args = append(args, "--conditions="+condition)
	}
	input, err := json.Marshal(questions)
	check(t, err)
	node := exec.Command("node", append(args, script)...)
	node.Dir, node.Stdin, node.Stderr = root, bytes.NewReader(input), t.Output()
	output, err := node.Output()
	check(t, err)
	var answers []string
	check(t, json.Unmarshal(output, &answers))

	r := New(Disk(root), config)
	for i, q := range questions {
		got, err := r.Resolve(q.Importer, q.Specifier, kinds[q.Kind])
		if got.Path != answers[i] {
			t.Errorf("%v: got %q (%v), and Node gives %q", q, got.Path, err, answers[i])
		}
		if err == nil {
			answered++
		}
	}
	return answered
}
