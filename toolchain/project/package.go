package project

import (
	"maps"
	"path"
	"strings"
)

// Package is a package.json file.
type Package struct {
	Path   string
	Name   string
	Type   string // module, commonjs or nothing
	Fields map[string]Value

	pure    bool  // only the files in effects have side effects
	effects globs // relative to the package's folder
}

// ParsePackage reads the package.json at a path. As in Node, a field of the wrong type is ignored.
func ParsePackage(file string, data []byte) (*Package, error) {
	root, err := parseJSON(file, data)
	if err != nil {
		return nil, err
	}
	fields := maps.Collect(root.Members())
	p := &Package{Path: file, Name: fields["name"].Text(), Fields: fields}
	if kind := fields["type"].Text(); kind == "module" || kind == "commonjs" {
		p.Type = kind
	}
	sideEffects := fields["sideEffects"]
	p.pure = sideEffects.Kind() == False || sideEffects.Kind() == Array
	for item := range sideEffects.Items() {
		pattern := item.Text()
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		p.effects.add(path.Clean(pattern))
	}
	return p, nil
}

// NoSideEffects reports whether the package declares that a file, given relative to the package's
// folder, can be dropped when nothing uses its exports.
func (p *Package) NoSideEffects(file string) bool { return p.pure && !p.effects.match(file) }

// IsPackaged reports whether a file belongs to an installed package.
func IsPackaged(path string) bool {
	return strings.HasPrefix(path, "node_modules/") || strings.Contains(path, "/node_modules/")
}

// InstalledAt returns the folder of the installed package that a file belongs to, or "".
func InstalledAt(path string) string {
	if !IsPackaged(path) {
		return ""
	}
	start := strings.LastIndex(path, "node_modules/") + len("node_modules/")
	name, rest, _ := strings.Cut(path[start:], "/")
	if strings.HasPrefix(name, "@") {
		_, rest, _ = strings.Cut(rest, "/")
	}
	return strings.TrimSuffix(path[:len(path)-len(rest)], "/")
}

// InstalledName returns the name under which a package is installed at a folder.
func InstalledName(folder string) string {
	_, name, _ := strings.Cut(folder[max(strings.LastIndex(folder, "node_modules/"), 0):], "/")
	return name
}
