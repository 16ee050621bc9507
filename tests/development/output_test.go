package development

import (
	"bufio"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"rules_jsld/tools/workspace"
)

func (p project) files(dir string) map[string]string {
	p.t.Helper()
	files, err := workspace.Read(p.Path(dir))
	check(p.t, err)
	return files
}

// manyChunks is a project whose output files keep their names, and all change with the word.
func manyChunks(word string) map[string]string {
	files := map[string]string{"main.js": fmt.Sprintf("console.log(%q);", word)}
	for i := range 30 {
		files["main.js"] += fmt.Sprintf("import('./c%d.js');", i)
		files[fmt.Sprintf("c%d.js", i)] = fmt.Sprintf("console.log(%q)", strings.Repeat(word, 1+i*1000))
	}
	return files
}

var bundleChunks = []string{"bundle", "main.js", "--outdir=dist", "--platform=node"}

// onFullDisk runs jsld so that no file can grow past a few kilobytes.
func (p project) onFullDisk(args ...string) (string, error) {
	command := exec.Command("sh", append([]string{"-c", `ulimit -f 8 && exec "$@"`, "sh", jsld}, args...)...)
	command.Dir = p.Dir
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestFullDiskKeepsTheLastOutput(t *testing.T) {
	p := newProject(t, manyChunks("old"))
	p.run(bundleChunks...)
	old := p.files("dist")
	check(t, p.Write(manyChunks("new")))
	said, err := p.onFullDisk(bundleChunks...)
	expectIn(t, fmt.Sprint(err, said), "exit status 1", "the disk has room")
	if !maps.Equal(p.files("dist"), old) {
		t.Error("the output has changed")
	}
}

func TestHalfWrittenObjectIsRefused(t *testing.T) {
	p := newProject(t, manyChunks("old"))
	said, err := p.onFullDisk("compile", "--out=c.jso", "--src=c9.js")
	expectIn(t, fmt.Sprint(err, said), "exit status 1", "c.jso")
	dumped, err := p.command("dump", "c.jso").CombinedOutput()
	expectIn(t, fmt.Sprint(err, string(dumped)), "exit status 1", "c.jso")
}

func TestKillLeavesWholeFiles(t *testing.T) {
	p := newProject(t, manyChunks("old"))
	p.run(bundleChunks...)
	old := p.files("dist")
	check(t, p.Write(manyChunks("new")))
	p.run(bundleChunks...)
	fresh := p.files("dist")

	for round := range 12 {
		check(t, os.RemoveAll(p.Path("dist")))
		check(t, workspace.Workspace{Dir: p.Path("dist")}.Write(old))
		build := p.command(bundleChunks...)
		check(t, build.Start())
		// Each round lets the build get further: first with writing files, and then with renaming them.
		reached := func() bool {
			listed, _ := os.ReadDir(p.Path("dist"))
			text, _ := os.ReadFile(p.Path("dist/c0.js"))
			return len(listed) > len(old)+4*round || string(text) != old["c0.js"]
		}
		for deadline := time.Now().Add(time.Minute); !reached() && time.Now().Before(deadline); {
		}
		_ = build.Process.Kill() // It may have ended.
		_ = build.Wait()

		left := p.files("dist")
		for name := range fresh {
			if left[name] != fresh[name] && (left[name] != old[name] || left["main.js"] == fresh["main.js"]) {
				t.Fatalf("in round %d, %s is half written, or older than the entry", round, name)
			}
		}
		p.run(bundleChunks...)
		if !maps.Equal(p.files("dist"), fresh) {
			t.Fatalf("in round %d, the next build differs from a fresh one", round)
		}
	}
}

func TestInputsAreNeverOverwritten(t *testing.T) {
	for _, args := range []string{
		"main.js --outdir=.",
		"src/a.js --outdir=src",
		"src/a.js --outdir=absent/../src",
		"src/a.js --outdir=alias",
		"src/a.js --outdir=deep/../src",
		"alias/a=src/a.js --outdir=.",
		"app/main=main.js --outdir=..",
		"link=link.js --outdir=.",
		"main.js --outdir=. --watch",
		"built=src/generated.js --outdir=src --sourcemap",
		"main.js --outdir=../dist --report=main.js",
		"main.js --outdir=../dist --report=package.json",
		"main.js --outdir=../dist --cpuprofile=main.js",
		"src/a.js --outdir=../dist --cpuprofile=link.js",
		"src/b.ts --outdir=../dist --report=tsconfig.json",
	} {
		t.Run(args, func(t *testing.T) {
			sources := map[string]string{
				"main.js": "console.log( 1 )", "package.json": "{}", "tsconfig.json": "{}", "src/a.js": "console.log( 2 )", "src/b.ts": "",
				"src/generated.js": "f()\n//# sourceMappingURL=built.js.map", "other/deep/keep": "",
				"src/built.js.map": `{"version":3,"sources":["a.ts"],"mappings":"AAAA"}`,
			}
			p := newProject(t, nil)
			p.Dir = p.Path("app")
			check(t, p.Write(sources))
			for link, to := range map[string]string{"alias": "src", "deep": "other/deep", "link.js": "src/a.js"} {
				check(t, os.Symlink(to, p.Path(link)))
			}
			build := p.command(strings.Fields("bundle " + args)...)
			stderr, err := build.StderrPipe()
			check(t, err)
			check(t, build.Start())
			defer build.Wait()
			defer build.Process.Kill()
			lines := bufio.NewScanner(stderr)
			for lines.Scan() && !strings.Contains(lines.Text(), "error") {
			}
			expectIn(t, lines.Text(), "would overwrite")
			sources["link.js"] = sources["src/a.js"]
			for name, text := range sources {
				if now, _ := os.ReadFile(p.Path(name)); string(now) != text {
					t.Errorf("%s became %.40q", name, now)
				}
			}
		})
	}
}

func TestOutputsAreNeverOverwritten(t *testing.T) {
	p := newProject(t, map[string]string{"main.js": "console.log(1)"})
	check(t, os.Symlink("dist", p.Path("alias")))
	for _, flag := range []string{"--report=dist/main.js", "--report=alias/main.js", "--cpuprofile=dist/main.js"} {
		said, err := p.command("bundle", "main.js", "--outdir=dist", "--minify", flag).CombinedOutput()
		expectIn(t, fmt.Sprint(err, string(said)), "exit status 1", "part of the bundle")
		if script := p.files("dist")["main.js"]; script != "console.log(1);\n" {
			t.Errorf("with %s, main.js became %.40q", flag, script)
		}
	}
	p.run("bundle", "main.js", "--outdir=dist", "--report=dist/report.html")
	expectIn(t, p.files("dist")["report.html"], "<!doctype html>")
}

func TestCPUProfile(t *testing.T) {
	const gzipMagic = "\x1f\x8b"
	p := newProject(t, map[string]string{"main.js": "", "broken.js": "export {"})
	p.run("bundle", "main.js", "--outdir=dist", "--cpuprofile=profiles/cpu")
	expectIn(t, p.files("profiles")["cpu"], gzipMagic)

	// A failed build does not know all of its inputs.
	said, err := p.command("bundle", "broken.js", "--outdir=dist", "--cpuprofile=broken.js").CombinedOutput()
	expectIn(t, fmt.Sprint(err, string(said)), "exit status 1", "broken.js:1:")
	expectIn(t, p.files(".")["broken.js"], "export {")
}

func TestReportIntoAPipe(t *testing.T) {
	p := newProject(t, map[string]string{"main.js": ""})
	check(t, os.Symlink("/dev/stdout", p.Path("pipe")))
	expectIn(t, p.run("bundle", "main.js", "--outdir=dist", "--report=pipe"), "<!doctype html>")
}
