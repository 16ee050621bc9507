package bazel_test

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rules_jsld/tools/workspace"
)

func (f fixture) install(tool string, flags ...string) {
	f.t.Helper()
	command := exec.Command(tool, append([]string{"install", "--ignore-scripts"}, flags...)...)
	command.Dir, command.Env = f.Path(f.folder), slices.Concat(os.Environ(), f.Env, []string{"npm_config_update_notifier=false", "npm_config_cache=" + f.t.TempDir()})
	if output, err := command.CombinedOutput(); err != nil {
		f.t.Fatalf("%s: %v\n%s", tool, err, output)
	}
}

// lockProject unpacks npm.txtar into a folder with the tool's name, and has the real tool lock it.
func lockProject(t *testing.T, w workspace.Workspace, r *registry, tool, lockFile string) fixture {
	f := unpackAs(t, w, "npm", tool, "$REGISTRY", r.URL, "@npm//", "@"+tool+"//")
	f.write("local.tgz", string(r.tarballs["local/-/local-1.0.0.tgz"]))
	if tool == "npm" {
		f.install("npm", "--package-lock-only", "--no-audit")
	} else {
		f.edit("package.json", `"patch-package": "1.0.0",`, "")
		f.install(filepath.Join(checkout, "node_modules/.bin/pnpm"), "--lockfile-only", "--store-dir="+t.TempDir(), "--config.cache-dir="+t.TempDir())
	}
	r.downloads()
	check(t, w.Init(checkout, jsld))
	check(t, w.UseLockFile(tool, f.label(lockFile)))
	f.append("../.bazelrc", "common --repository_cache=\n")
	return f
}

func TestLockFiles(t *testing.T) { testLockFiles(t, bazel) }

func TestLockFilesOnBazel7(t *testing.T) {
	skipUnlessSlow(t)
	testLockFiles(t, bazel7(t))
}

func testLockFiles(t *testing.T, program string) {
	w, r := separate(t, program, "workspace"), startRegistry(t)
	encoded := base64.StdEncoding.EncodeToString([]byte(password))
	home := workspace.Workspace{Dir: t.TempDir()}
	check(t, home.Write(map[string]string{".npmrc": fmt.Sprintf("%s/token/:_authToken=${TEST_TOKEN}\n%[1]s/basic/:username=builder\n%[1]s/basic/:_password=%q\n",
		strings.TrimPrefix(r.URL, "http:"), encoded)}))
	w.Env = []string{"TEST_TOKEN=" + token, "HOME=" + home.Dir, "NPM_CONFIG_REGISTRY=", "npm_config_registry=", "NPM_CONFIG_USERCONFIG="}
	for _, kind := range []struct{ tool, file, version string }{
		{"npm", "package-lock.json", `"lockfileVersion": 3`},
		{"pnpm", "pnpm-lock.yaml", "lockfileVersion: '9.0'"},
	} {
		t.Run(kind.tool, func(t *testing.T) {
			f := lockProject(t, w, r, kind.tool, kind.file)
			lock := f.read(kind.file)
			// npm shares one plugin between the two hosts. pnpm makes one for each, from one tarball.
			pluginHost := map[string]string{"npm": "1", "pnpm": "2"}[kind.tool]
			want := "left with pad 1 and extra, pad 2, pad 1, ping pong, token, basic, patched, remote, local, bundled, one host, ui on host 2 with plugin on " + pluginHost

			stranger := f
			stranger.Env = append(slices.Clip(f.Env), "TEST_TOKEN=wrong-"+token)
			if output, _ := stranger.Run("build", "@"+kind.tool+"//@token/secret"); !strings.Contains(output, "401") ||
				!strings.Contains(output, "credentials in .npmrc") || strings.Contains(output, token) {
				t.Errorf("with a wrong token, Bazel says:\n%s", output)
			}

			actions := f.build("app")
			f.expectPrints("app/main.js", want)
			downloads := r.downloads()
			if slices.Contains(downloads, "unused-1.0.0.tgz") || slices.Contains(downloads, "native-1.0.0.tgz") {
				t.Errorf("Bazel fetched more than the bundle needs: %q", downloads)
			}
			const localTarballs, libraries = 1, 2
			if ran := workspace.Count(actions); ran["JsCompile"] != len(downloads)+localTarballs+libraries || ran["JsUnpack"] != 0 || len(downloads) != 14 {
				t.Errorf("want one download and one compile for each tarball; got %v for %q", ran, downloads)
			}

			f.build("tree")
			f.expectPrints("tree/"+kind.tool+"/main.js", want)
			f.build("configured")
			f.expectPrints("configured/configured.js", "b pad 1")
			f.refuse("undeclared", "undeclared.js:1:", fmt.Sprintf("buildozer 'add deps @%s//pad' '//%[1]s:undeclared'", kind.tool))

			if kind.tool == "npm" {
				f.install("npm", "--package-lock-only", "--no-audit", "--lockfile-version=2")
				expectIn(t, f.read(kind.file), `"lockfileVersion": 2`)
				expectRan(t, f.build("app"), counts{})
				f.write(kind.file, lock)
			}

			// As an editor on Windows saves them.
			for _, name := range []string{kind.file, ".npmrc", "package.json", "fixes/faulty.patch", "patches/@public+faulty+1.0.0.patch"} {
				defer f.write(name, f.read(name))
				f.write(name, "\uFEFF"+strings.ReplaceAll(strings.TrimSpace(f.read(name)), "\n", "\r\n"))
			}
			f.build("app")
			f.expectPrints("app/main.js", want)

			for _, mistake := range []struct{ file, old, replacement, says string }{
				{"package.json", `"pad": "2.0.0"`, `"pad": "3.0.0"`, "package.json asks for another version of pad. Run `" + kind.tool + " install`"},
				{"packages/ui/package.json", `"host"`, `"ghost"`, "packages/ui/package.json has gained ghost"},
				{kind.file, kind.version, strings.NewReplacer("3", "1", "9", "6").Replace(kind.version), "can be read. Run `" + kind.tool + " install"},
				{"packages/ui/package.json", `"2.0.0"`, "2222", "packages/ui/package.json has a value that is not text at dependencies > host. Correct it."},
				{kind.file, kind.version, "<<<<<<< HEAD\n" + kind.version, "merge conflict"},
				{"fixes/faulty.patch", "'faulty'", "'other'", "cannot patch @public/faulty"},
			} {
				if mistake.file == "fixes/faulty.patch" && kind.tool == "npm" {
					mistake.file = "patches/@public+faulty+1.0.0.patch"
				}
				f.edit(mistake.file, mistake.old, mistake.replacement)
				f.refuse("app", mistake.says)
				f.edit(mistake.file, mistake.replacement, mistake.old)
			}

			// Each of these rewrites the entry of the one package that has not been fetched.
			entry := regexp.MustCompile(`(?s)("node_modules/unused": \{|unused@1.0.0:\s+resolution: \{).*?\}`)
			rewrite := func(npm, pnpm string) {
				f.write(kind.file, entry.ReplaceAllString(lock, "${1}"+map[string]string{"npm": npm, "pnpm": pnpm}[kind.tool]+"}"))
			}
			rewrite(`"resolved": "git+ssh://git@localhost/unused.git#abc"`, "commit: abc, repo: git@localhost:unused.git, type: git")
			f.refuse("unused", "unused comes from a git repository", "npm pack")
			f.build("app")
			wrong := "sha512-" + base64.StdEncoding.EncodeToString(make([]byte, 64))
			rewrite(`"version": "1.0.0", "integrity": "`+wrong+`"`, "integrity: "+wrong)
			f.refuse("unused", "Checksum was")
			f.edit(".npmrc", "registry = ", "; ")
			f.refuse("unused", "no registry is set", "NPM_CONFIG_REGISTRY")
			f.Env = append(slices.Clip(f.Env), "NPM_CONFIG_REGISTRY="+r.URL)
			f.refuse("unused", "Checksum was")

			f.write("yarn.lock", "# yarn lockfile v1")
			f.edit("../MODULE.bazel", kind.file, "yarn.lock")
			f.refuse("app", "pnpm import")
		})
	}

	check(t, filepath.WalkDir(w.OutputBase, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if text, _ := os.ReadFile(name); slices.ContainsFunc([]string{token, password, encoded}, func(secret string) bool { return strings.Contains(string(text), secret) }) {
				t.Errorf("%s holds a credential", name)
			}
		}
		return nil
	}))
}
