package action

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"path"
	"strings"
	"testing"

	"rules_jsld/worker"
)

// Whatever a manifest holds, the link ends with a bundle or with an error that blames the input.
func FuzzManifest(f *testing.F) {
	f.Add(`{"label":"//:app","folder":".","objects":["main.jso"],"deps":["//:dep"],"tsconfig":"tsconfig.json",` +
		`"configs":{"tsconfig.json":"{\"extends\":\"dep/base\"}","package.json":"{\"name\":\"app\"}"}}`)
	f.Add(`{"label":"//:app","objects":["main.jso"],"foreign":true,"links":{"node_modules/dep":"store/dep","a":"a"}}`)
	f.Add(`{"label":"//:app","objects":["main.jso","main.jso"],"mount":".","root":".","name":"dep","packages":{"dep":"."}}`)
	b := newBazel(f, 1<<20)
	b.compile("word'); import('dep'); import('./a/b")
	f.Fuzz(func(t *testing.T, manifest string) {
		b.t = t
		b.write(bin+"manifest.json", manifest)
		if exitCode, output := b.try(t.Context(), nil, linkArgs...); exitCode != 0 && output == "" || strings.Contains(output, "internal error") {
			t.Errorf("got %d and %q", exitCode, output)
		}
	})
}

// Whatever a tarball and its patch hold, every file stays inside the package.
func FuzzTarball(f *testing.F) {
	packed, _ := gzip.NewReader(strings.NewReader(pack(f, tar.Header{Name: "package/a.js"}, tar.Header{Name: "p/é/../b", Format: tar.FormatPAX})))
	plain, _ := io.ReadAll(packed)
	f.Add(plain, "diff --git a/a.js b/a.js\n--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-old\n+new\n")
	f.Add(plain, "diff --git a/a.js b/c.js\nrename from a.js\nrename to c.js\n")
	f.Fuzz(func(t *testing.T, plain []byte, patch string) {
		var tarball bytes.Buffer // It is compressed here, or no change would get past the checksum.
		compressor, _ := gzip.NewWriterLevel(&tarball, gzip.NoCompression)
		_, _ = compressor.Write(plain)
		_ = compressor.Close()
		files := sources{&call{Request: &worker.Request{}}, map[string]source{}}
		if files.addTarball(tarball.Bytes(), "node_modules/p") != nil || files.patch([]byte(patch), "node_modules/p") != nil {
			return
		}
		for _, file := range files.paths() {
			if !strings.HasPrefix(path.Clean(file)+"/", "node_modules/p/") {
				t.Errorf("it holds %q", file)
			}
		}
	})
}
