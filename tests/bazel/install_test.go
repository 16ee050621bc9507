package bazel_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func inCheckout(t *testing.T, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = checkout, os.Stderr
	output, err := command.Output()
	check(t, err)
	return strings.TrimSpace(string(output))
}

// consume builds a project that is outside the checkout, and gets the rules as its MODULE.bazel says.
func consume(t *testing.T, program, module string, env []string, flags ...string) {
	w := separate(t, program, "consumer")
	w.Env = append(env, "JSLD_BINARY=")
	check(t, w.Write(map[string]string{"MODULE.bazel": module, ".bazelrc": "common --lockfile_mode=off --repository_cache=\n"}))
	f := unpack(t, w, "strict")
	f.build("app", flags...)
	f.expectPrints("app/main.js", "inner")
}

func TestRelease(t *testing.T) {
	out := t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(out)))
	defer server.Close()
	inCheckout(t, "go", "run", "./tools/release", "-github=example/rules_jsld", "-url="+server.URL, "-out="+out, "-platforms="+runtime.GOOS+"/"+runtime.GOARCH)
	version := strings.TrimPrefix(inCheckout(t, jsld, "--version"), "jsld ")
	entry := fixture{t: t, folder: "registry/modules/rules_jsld/" + version}
	entry.Dir = out
	if module := entry.read("MODULE.bazel"); strings.Contains(module, "rules_go") || strings.Contains(module, "gazelle") {
		t.Errorf("the released module needs Go:\n%s", module)
	}
	var source map[string]string
	check(t, json.Unmarshal([]byte(entry.read("source.json")), &source))

	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, "go"))
		return err == nil
	})
	withoutGo := []string{"PATH=" + strings.Join(folders, string(filepath.ListSeparator)), "GOROOT="}
	dependency := fmt.Sprintf("bazel_dep(name = \"rules_jsld\", version = %q)\n", version)
	t.Run("from its registry", func(t *testing.T) {
		consume(t, bazel, dependency+fmt.Sprintf(`single_version_override(module_name = "rules_jsld", registry = "%s/registry")`, server.URL), withoutGo)
	})
	t.Run("from its archive on Bazel 7", func(t *testing.T) {
		consume(t, bazel7(t), dependency+fmt.Sprintf(`archive_override(module_name = "rules_jsld", urls = [%q], integrity = %q, strip_prefix = %q)`,
			source["url"], source["integrity"], source["strip_prefix"]), withoutGo)
	})
}

func TestGitURL(t *testing.T) {
	// A repository of its own holds the working tree, so that uncommitted changes are tested too.
	repository := t.TempDir()
	inCheckout(t, "git", "init", "--quiet", "--bare", repository)
	git := []string{"--git-dir=" + repository, "--work-tree=.", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgSign=false"}
	inCheckout(t, "git", append(git, "add", ".")...)
	inCheckout(t, "git", append(git, "commit", "--quiet", "--no-verify", "--message=Snapshot")...)
	module := fmt.Sprintf("bazel_dep(name = \"rules_jsld\")\ngit_override(module_name = \"rules_jsld\", remote = %q, commit = %q)\n",
		"file://"+repository, inCheckout(t, "git", append(git, "rev-parse", "HEAD")...))

	flags := []string{"--repo_env=JSLD_BINARY=" + jsld}
	if *slow {
		flags = []string{"--disk_cache=" + goCache(t)} // Bazel builds jsld.
	}
	t.Run("Bazel 9", func(t *testing.T) { consume(t, bazel, module, nil, flags...) })
	t.Run("Bazel 7", func(t *testing.T) { consume(t, bazel7(t), module, nil, flags...) })
}
