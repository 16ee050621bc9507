package action

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/resolve"
)

// sources is the files that an action was given, by logical path. Nothing else on disk can be
// reached through it, whether or not there is a sandbox.
type sources struct {
	c     *call
	files map[string]source
}

// source is a file on disk, or else one out of a tarball.
type source struct {
	execPath string
	contents []byte
}

// sources lists files, and the files in folders. Of two with one logical path, a generated one wins.
func (c *call) sources(execPaths ...string) (sources, error) {
	s := sources{c, map[string]source{}}
	for _, given := range execPaths {
		if err := s.add(given, logicalPath(given)); err != nil {
			return s, err
		}
	}
	return s, nil
}

// add puts a file or a folder at a logical path. It follows links to files, which a sandbox is made
// of, but not links to folders, which may loop.
func (s sources) add(execPath, logical string) error {
	if info, err := os.Stat(s.c.disk(execPath)); err != nil || !info.IsDir() {
		s.addFile(execPath, logical)
		return nil
	}
	root := os.DirFS(s.c.disk(execPath))
	return fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if info, err := fs.Stat(root, name); err == nil && !info.IsDir() {
			s.addFile(path.Join(execPath, name), path.Join(logical, name))
		}
		return nil
	})
}

func (s sources) addFile(execPath, logical string) {
	if logical != execPath || !s.has(logical) {
		s.files[logical] = source{execPath: execPath}
	}
}

func (s sources) paths() []string { return slices.Sorted(maps.Keys(s.files)) }

func (s sources) has(logical string) bool {
	_, found := s.files[logical]
	return found
}

func (s sources) read(logical string) ([]byte, error) {
	switch file, found := s.files[logical]; {
	case !found:
		return nil, &fs.PathError{Op: "open", Path: logical, Err: fs.ErrNotExist}
	case file.execPath == "":
		return file.contents, nil
	default:
		return s.c.read(file.execPath)
	}
}

// resolver returns a resolver that sees only these files, and gives them all one tsconfig, or none.
// It resolves for Node, so that no browser field hides a file.
func (s sources) resolver(tsconfig string, packages map[string]string) *resolve.Resolver {
	config := resolve.Config{Platform: "node", TSConfig: func(string) string { return tsconfig }}
	config.Package = func(_, name string) (string, bool) { return packages[name], packages[name] != "" }
	return resolve.New(resolve.NewTree(s.paths(), s.read), config)
}

// packageFolder returns the logical folder of a package that is given by that folder or by its package.json.
func packageFolder(execPath string) string {
	if path.Base(execPath) == "package.json" {
		return path.Dir(logicalPath(execPath))
	}
	return logicalPath(execPath)
}

// copyTo writes some of the files, which are all in one logical folder, into a folder of the output.
func (s sources) copyTo(files []string, from, execFolder string) error {
	for _, file := range files {
		contents, err := s.read(file)
		if err != nil {
			return err
		}
		if err := s.c.create(path.Join(execFolder, strings.TrimPrefix(file, from+"/")), contents); err != nil {
			return err
		}
	}
	return nil
}
