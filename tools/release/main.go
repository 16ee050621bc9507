// Release builds all that a release publishes. `make release` runs it in the root of the repository,
// and docs/releasing.md says what to do with the result.
package main

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var (
	repository = flag.String("github", "", "The repository that will hold the release, as OWNER/NAME.")
	maintainer = flag.String("maintainer", "", "The GitHub login to list in the registry. The default is OWNER.")
	baseURL    = flag.String("url", "", "Where the files will be served. The default is the repository's release.")
	out        = flag.String("out", "dist", "The folder to write, which must be empty or absent.")
	platforms  = flag.String("platforms", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64", "What to build jsld for.")
)

// release is the files that have been written so far.
type release struct {
	version, url string
	sums         strings.Builder
}

// asset is a published file.
type asset struct{ url, integrity string }

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if strings.Count(*repository, "/") != 1 {
		return errors.New("say where the release will be published: -github=OWNER/NAME")
	}
	if old, _ := os.ReadDir(*out); len(old) > 0 {
		return fmt.Errorf("%s is not empty. Remove it, or choose another folder with -out", *out)
	}
	version, err := output(nil, "go", "run", "./toolchain/cmd/jsld", "--version")
	if err != nil {
		return err
	}
	r := &release{version: strings.TrimSpace(strings.TrimPrefix(version, "jsld ")), url: strings.TrimSuffix(*baseURL, "/")}
	if r.url == "" {
		r.url = fmt.Sprintf("https://github.com/%s/releases/download/v%s", *repository, r.version)
	}
	binaries, err := r.buildBinaries()
	if err != nil {
		return err
	}
	modules, err := r.modules(binaries)
	if err != nil {
		return err
	}
	for _, m := range modules {
		if err := r.publishModule(m); err != nil {
			return err
		}
	}
	fmt.Printf("Wrote version %s to %s\n", r.version, *out)
	return write("SHA256SUMS", []byte(r.sums.String()))
}

// buildBinaries returns the text of toolchain/release.bzl.
func (r *release) buildBinaries() (string, error) {
	bazelNames := map[string]string{"linux": "linux", "darwin": "macos", "windows": "windows", "amd64": "x86_64", "arm64": "aarch64"}
	table := "\"\"\"The prebuilt programs, as (URL, integrity) by (os, cpu).\"\"\"\n\nBINARIES = {\n"
	for platform := range strings.SplitSeq(*platforms, ",") {
		goos, goarch, _ := strings.Cut(platform, "/")
		if bazelNames[goos] == "" || bazelNames[goarch] == "" {
			return "", fmt.Errorf("-platforms has %q. Choose among %s", platform, flag.Lookup("platforms").DefValue)
		}
		name := fmt.Sprintf("jsld-%s-%s-%s", r.version, goos, goarch)
		if goos == "windows" {
			name += ".exe"
		}
		file := filepath.Join(*out, name)
		_, err := output([]string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + goarch},
			"go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file, "./toolchain/cmd/jsld")
		if err != nil {
			return "", err
		}
		data, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		built := r.record(name, data)
		table += fmt.Sprintf("    (%q, %q): (%q, %q),\n", bazelNames[goos], bazelNames[goarch], built.url, built.integrity)
	}
	return table + "}\n", nil
}

// record adds a file to the checksums.
func (r *release) record(name string, data []byte) asset {
	sum := sha256.Sum256(data)
	fmt.Fprintf(&r.sums, "%x  %s\n", sum, name)
	return asset{r.url + "/" + name, "sha256-" + base64.StdEncoding.EncodeToString(sum[:])}
}

func write(name string, data []byte) error {
	file := filepath.Join(*out, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o666)
}

func output(env []string, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command, err)
	}
	return string(text), nil
}
