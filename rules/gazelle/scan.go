package gazelle

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"github.com/bazelbuild/rules_go/go/runfiles"
)

// jsldRunfile is set when Bazel links the extension. It runs the toolchain's jsld and does not link
// the compiler in, so that it sees the imports that the build will, and needs no source of it.
var jsldRunfile string

// scanResult and the types below are those of toolchain/scan.
type scanResult struct {
	Sources   map[string]source
	TSConfigs map[string][]need
	Problems  []string
}

type source struct {
	TSConfig, PackageJSON string
	Imports               []need
}

type need struct{ Specifier, File, Package, Member string }

func scan(root string, files []string) (result scanResult, err error) {
	jsld, err := runfiles.Rlocation(jsldRunfile)
	if err != nil {
		return result, fmt.Errorf("cannot find jsld. Run Gazelle with `bazel run`: %w", err)
	}
	request, err := json.Marshal(files)
	if err != nil {
		return result, err
	}
	command := exec.Command(jsld, "scan")
	command.Dir, command.Stdin, command.Stderr = root, bytes.NewReader(request), os.Stderr
	response, err := command.Output()
	if err != nil {
		return result, fmt.Errorf("jsld scan: %w", err)
	}
	return result, json.Unmarshal(response, &result)
}
