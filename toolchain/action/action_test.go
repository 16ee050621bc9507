package action

import (
	"context"
	"crypto/sha256"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rules_jsld/worker"
)

// bazel sends requests as Bazel would, to a worker that runs somewhere other than their sandbox.
// tests/bazel has the real thing; this can send what it seldom does.
type bazel struct {
	t       testing.TB
	sandbox string
	handle  worker.Handler
}

const bin = "bazel-out/k8/bin/"

func newBazel(t testing.TB, cacheBytes int) bazel {
	b := bazel{t, t.TempDir(), handler(worker.NewCache(cacheBytes))}
	b.write(bin+"keep", "")
	b.run(nil, "runtime", "--out="+bin+"runtime.jso")
	b.run(nil, "manifest", "--out="+bin+"manifest.json", "--label=//:app", "--object="+bin+"main.jso")
	return b
}

func (b bazel) write(name, text string) {
	b.t.Helper()
	file := filepath.Join(b.sandbox, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		b.t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		b.t.Fatal(err)
	}
}

func (b bazel) read(name string) string {
	b.t.Helper()
	data, err := os.ReadFile(filepath.Join(b.sandbox, name))
	if err != nil {
		b.t.Fatal(err)
	}
	return string(data)
}

func (b bazel) try(ctx context.Context, inputs []worker.Input, args ...string) (int, string) {
	var output strings.Builder
	exitCode := b.handle(ctx, &worker.Request{Arguments: args, Inputs: inputs, SandboxDir: b.sandbox}, &output)
	return exitCode, output.String()
}

func (b bazel) run(inputs []worker.Input, args ...string) {
	b.t.Helper()
	if exitCode, output := b.try(b.t.Context(), inputs, args...); exitCode != 0 {
		b.t.Fatalf("%q: %s", args, output)
	}
}

// compile makes main.js log a word, and returns the link's inputs.
func (b bazel) compile(word string) (inputs []worker.Input) {
	b.write("main.js", "console.log('"+word+"')")
	b.run(nil, "compile", "--out="+bin+"main.jso", "--src=main.js")
	for _, name := range []string{"runtime.jso", "manifest.json", "main.jso"} {
		digest := sha256.Sum256([]byte(b.read(bin + name)))
		inputs = append(inputs, worker.Input{Path: bin + name, Digest: string(digest[:])})
	}
	return inputs
}

var linkArgs = []string{
	"link", "--out=" + bin + "app", "--runtime=" + bin + "runtime.jso", "--target-manifest=" + bin + "manifest.json", "--entry=main.js", "--entry-name=",
}

func (b bazel) expectLink(inputs []worker.Input, word string) {
	b.t.Helper()
	if err := os.RemoveAll(filepath.Join(b.sandbox, bin, "app")); err != nil {
		b.t.Fatal(err)
	}
	b.run(inputs, linkArgs...)
	if code := b.read(bin + "app/main.js"); !strings.Contains(code, word) {
		b.t.Errorf("%q is not in %q", word, code)
	}
}

func TestWarmLinkReadsNoFileWhoseDigestItKnows(t *testing.T) {
	b := newBazel(t, 1<<30)
	inputs := b.compile("first")
	b.expectLink(inputs, "first")
	for _, input := range inputs {
		b.write(input.Path, "not to be read")
	}
	b.expectLink(inputs, "first")
}

func TestLinkIsRightWithoutDigests(t *testing.T) {
	b := newBazel(t, 1<<30)
	for _, word := range []string{"first", "second"} {
		inputs := b.compile(word)
		inputs[2].Digest = ""
		b.expectLink(inputs, word)
	}
	b.compile("third")
	b.expectLink(nil, "third")
}

func TestLinkIsRightWithNoRoomInTheCache(t *testing.T) {
	b := newBazel(t, 1000)
	for _, word := range []string{"first", "second", "first"} {
		b.expectLink(b.compile(word), word)
	}
}

func TestLinkAfterACancelledOneIsRight(t *testing.T) {
	b := newBazel(t, 1<<30)
	b.expectLink(b.compile("first"), "first")
	inputs := b.compile("second")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if exitCode, _ := b.try(ctx, inputs, linkArgs...); exitCode == 0 {
		t.Error("a cancelled link succeeded")
	}
	b.expectLink(inputs, "second")
}

func TestBadArguments(t *testing.T) {
	b := newBazel(t, 0)
	for want, args := range map[string][]string{
		`unknown command "bundel"`: {"bundel"},
		`unknown command ""`:       nil,
		"is for Bazel to run":      {"compile", "main.js"},
		"not a JSON string":        {"compile", `"--out=x`},
		"use one of":               {"runtime", "--out=x", "--format=amd"},
		"absent.js":                {"compile", "--out=x", "--src=absent.js"},
	} {
		if exitCode, output := b.try(t.Context(), nil, args...); exitCode == 0 || !strings.Contains(output, want) {
			t.Errorf("%q gave %d and %q, want %q", args, exitCode, output, want)
		}
	}
}
