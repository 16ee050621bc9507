package bazel_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"rules_jsld/tests/browser"
	"rules_jsld/tools/workspace"
)

// An app on React, MUI, three and d3 starts with a lock file, and no BUILD file but the root's.
func TestRealLibraries(t *testing.T) {
	skipUnlessSlow(t)
	w := separate(t, bazel, "app")
	w.Env = registryEnv(t)
	app, err := workspace.Read("testdata/libraries")
	check(t, err)
	for _, lockFile := range []string{"package-lock.json", "pnpm-lock.yaml"} {
		t.Run(lockFile, func(t *testing.T) {
			check(t, os.RemoveAll(w.Path("src")))
			check(t, w.Init(checkout, jsld))
			check(t, w.Write(app))
			f := fixture{w, t, ""}
			for _, other := range []string{"package-lock.json", "pnpm-lock.yaml"} {
				if other != lockFile {
					check(t, os.Remove(w.Path(other)))
				}
			}
			f.append(".bazelrc", "common --@rules_go//go/config:pure\n")
			f.append("MODULE.bazel", fmt.Sprintf(`bazel_dep(name = "gazelle", version = "0.53.0")
bazel_dep(name = "rules_go", version = "0.65.0")
bazel_dep(name = "rules_jsld_gazelle")
local_path_override(module_name = "rules_jsld_gazelle", path = %q)
`, filepath.Join(checkout, "rules/gazelle")))
			check(t, w.UseLockFile("npm", f.label(lockFile)))
			f.write("BUILD.bazel", `load("@gazelle//:def.bzl", "gazelle", "gazelle_binary")
load("@rules_jsld//rules:defs.bzl", "js_bundle")
gazelle(name = "gazelle", gazelle = ":gazelle_binary")
gazelle_binary(name = "gazelle_binary", languages = ["@rules_jsld_gazelle"])
js_bundle(name = "app", entry_points = ["index.html"], minify = True, deps = [":js"])
`)
			_, err := w.Run("run", "//:gazelle", "--disk_cache="+goCache(t))
			check(t, err)
			f.build("app")

			server := httptest.NewServer(http.FileServer(http.Dir(f.outputPath("app"))))
			defer server.Close()
			page := browser.Start(t).Open(t, server.URL)
			page.Click("button")
			page.WaitFor("document.querySelector('button').textContent === '50'")
			if colour := browser.Eval[string](page, "getComputedStyle(document.querySelector('button')).color"); colour != "rgb(255, 255, 255)" {
				t.Errorf("MUI did not style the button: its text is %s", colour)
			}
			expectNoErrors(t, page)
		})
	}
}
