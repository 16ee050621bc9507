package action

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"rules_jsld/worker"
)

// pack makes a tarball in which each file holds one line. It leaves out the contents of a huge one.
func pack(t testing.TB, headers ...tar.Header) string {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	entries := tar.NewWriter(compressor)
	for _, header := range headers {
		if header.Typeflag == 0 && header.Size == 0 {
			header.Size = int64(len("old\n"))
		}
		if err := entries.WriteHeader(&header); err != nil {
			t.Fatal(err)
		}
		_, _ = entries.Write([]byte("old\n")) // A link takes none.
	}
	_ = entries.Close()
	_ = compressor.Close()
	return packed.String()
}

func TestUnpack(t *testing.T) {
	b := newBazel(t, 0)
	b.write("p.tgz", pack(t, tar.Header{Name: "./any name/a.js"}, tar.Header{Name: "any name/lib/b.js"}, tar.Header{Name: "any name/gone.js"},
		tar.Header{Name: "any name/link.js", Typeflag: tar.TypeSymlink, Linkname: "a.js"}))
	b.write("p.patch", `diff --git a/gone.js b/gone.js
deleted file mode 100644
index 3367afd..0000000
diff --git a/lib/b.js b/moved.js
rename from lib/b.js
rename to moved.js
diff --git a/added.js b/added.js
new file mode 100644
--- /dev/null
+++ b/added.js
@@ -0,0 +1 @@
+new
`)
	b.run(nil, "unpack", "--out=out", "--tarball=p.tgz", "--package-name=@scope/p", "--patch=p.patch")
	files, err := (&call{Request: &worker.Request{SandboxDir: b.sandbox}}).sources("out")
	if got := strings.Join(files.paths(), " "); err != nil || got != "out/a.js out/added.js out/moved.js" {
		t.Errorf("unpacked %s, %v", got, err)
	}
	if got := b.read("out/moved.js") + b.read("out/added.js"); got != "old\nnew\n" {
		t.Errorf("the patched files hold %q", got)
	}
}

func TestUnpackRefuses(t *testing.T) {
	good := pack(t, tar.Header{Name: "package/a.js"})
	change := func(name string) string {
		return "diff --git a/" + name + " b/" + name + "\n--- a/" + name + "\n+++ b/" + name + "\n@@ -1 +1 @@\n-old\n+new\n"
	}
	for _, bad := range []struct{ tarball, patch, says string }{
		{"<html>Sign in</html>", change("a.js"), "cannot unpack p"},
		{good[:len(good)/2], change("a.js"), "cannot unpack p"},
		{pack(t, tar.Header{Name: "package/../../a.js"}), change("a.js"), "leads out of the package"},
		{pack(t, tar.Header{Name: "package/a.js", Size: maxUnpacked + 1}), change("a.js"), "limit of 1024 MiB"},
		{good, change("../a.js"), "leads out of the package"},
		{good, change("b.js"), "there is no node_modules/p/b.js"},
		{good, "a note", "holds no change"},
	} {
		b := newBazel(t, 0)
		b.write("p.tgz", bad.tarball)
		b.write("p.patch", bad.patch)
		exitCode, output := b.try(t.Context(), nil, "unpack", "--out=out", "--tarball=p.tgz", "--package-name=p", "--patch=p.patch")
		if exitCode != 1 || !strings.Contains(output, bad.says) {
			t.Errorf("want a failure that says %q, got %d: %s", bad.says, exitCode, output)
		}
	}
}
