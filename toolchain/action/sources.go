package action

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"rules_jsld/toolchain/resolve"
)

// sources is the files that an action was given, by logical path. Nothing else on disk can be
// reached through it, whether or not there is a sandbox.
type sources struct {
	c         *call
	execPaths map[string]string
}

// sources lists files, and the files in folders. Of two with one logical path, a generated one wins.
func (c *call) sources(execPaths ...string) (sources, error) {
	s := sources{c, map[string]string{}}
	for _, given := range execPaths {
		if info, err := os.Stat(c.disk(given)); err != nil || !info.IsDir() {
			s.add(given)
			continue
		}
		if err := s.addFolder(given); err != nil {
			return s, err
		}
	}
	return s, nil
}

func (s sources) add(execPath string) {
	if logical := logicalPath(execPath); logical != execPath || s.execPaths[logical] == "" {
		s.execPaths[logical] = execPath
	}
}

// addFolder follows links to files, which a sandbox is made of, but not links to folders, which may loop.
func (s sources) addFolder(folder string) error {
	root := os.DirFS(s.c.disk(folder))
	return fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if info, err := fs.Stat(root, name); err == nil && !info.IsDir() {
			s.add(path.Join(folder, name))
		}
		return nil
	})
}

func (s sources) paths() []string { return slices.Sorted(maps.Keys(s.execPaths)) }

func (s sources) has(logical string) bool { return s.execPaths[logical] != "" }

func (s sources) read(logical string) ([]byte, error) {
	if !s.has(logical) {
		return nil, &fs.PathError{Op: "open", Path: logical, Err: fs.ErrNotExist}
	}
	return s.c.read(s.execPaths[logical])
}

// resolver returns a resolver that sees only these files, and gives them all one tsconfig, or none.
// It resolves for Node, so that no browser field hides a file.
func (s sources) resolver(tsconfig string) *resolve.Resolver {
	config := resolve.Config{Platform: "node", TSConfig: func(string) string { return tsconfig }}
	return resolve.New(resolve.NewTree(s.paths(), s.read), config)
}

// packageFolder returns the logical folder of a package that is given by that folder or by its package.json.
func packageFolder(execPath string) string {
	if path.Base(execPath) == "package.json" {
		return path.Dir(logicalPath(execPath))
	}
	return logicalPath(execPath)
}
