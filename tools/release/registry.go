package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"
)

const presubmit = `matrix:
  platform: [debian11, macos_arm64]
  bazel: [7.x, 9.x]
tasks:
  verify_targets:
    name: Verify build targets
    platform: ${{ platform }}
    bazel: ${{ bazel }}
    build_targets: [%q]
`

// publishModule writes a module's archive, and its entry as the Bazel Central Registry lays it out.
func (r *release) publishModule(m module) error {
	folder := m.name + "-" + r.version
	data, err := m.archive(folder)
	if err != nil {
		return err
	}
	archive := r.record(folder+".tar.gz", data)
	entry := path.Join("registry/modules", m.name)
	owner, _, _ := strings.Cut(*repository, "/")
	return errors.Join(
		write(folder+".tar.gz", data),
		writeJSON("registry/bazel_registry.json", map[string]any{"mirrors": []string{}}),
		writeJSON(path.Join(entry, "metadata.json"), map[string]any{
			"homepage":        "https://github.com/" + *repository,
			"maintainers":     []map[string]string{{"github": cmp.Or(*maintainer, owner)}},
			"repository":      []string{"github:" + *repository},
			"versions":        []string{r.version},
			"yanked_versions": map[string]string{},
		}),
		writeJSON(path.Join(entry, r.version, "source.json"), map[string]any{"url": archive.url, "integrity": archive.integrity, "strip_prefix": folder}),
		write(path.Join(entry, r.version, "MODULE.bazel"), m.files["MODULE.bazel"]),
		write(path.Join(entry, r.version, "presubmit.yml"), fmt.Appendf(nil, presubmit, m.target)),
	)
}

func writeJSON(name string, value any) error {
	data, err := json.MarshalIndent(value, "", "    ")
	if err != nil {
		return err
	}
	return write(name, append(data, '\n'))
}
