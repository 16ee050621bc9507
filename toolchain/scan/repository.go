package scan

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/resolve"
)

// repository is the files that Gazelle sees, and the packages among them.
type repository struct {
	tree     *resolve.Tree
	exists   map[string]bool
	declared map[string]map[string]string // by a package.json's path, the range of each dependency
	members  map[member]string            // the folder of each named package
}

// member is a package's name within the workspace of one lock file.
type member struct{ lockFile, name string }

// unfetched stands for any npm package that a tsconfig extends, and sets no option.
const unfetched = "node_modules/.unfetched"

var unfetchedFiles = map[string]string{
	unfetched + "/package.json":  `{"exports": {".": "./tsconfig.json", "./*": "./tsconfig.json"}}`,
	unfetched + "/tsconfig.json": "{}",
}

func newRepository(root fs.FS, files []string) *repository {
	r := &repository{exists: map[string]bool{}, declared: map[string]map[string]string{}, members: map[member]string{}}
	r.tree = resolve.NewTree(slices.AppendSeq(slices.Clone(files), maps.Keys(unfetchedFiles)), func(file string) ([]byte, error) {
		if text, found := unfetchedFiles[file]; found {
			return []byte(text), nil
		}
		return fs.ReadFile(root, file)
	})
	for _, file := range files {
		r.exists[file] = true
	}
	for _, file := range files {
		if path.Base(file) != "package.json" {
			continue
		}
		data, _ := r.tree.ReadFile(file)
		own, err := project.ParsePackage(file, data)
		if err != nil {
			continue // It is reported for the sources that it governs.
		}
		r.members[member{r.lockFile(file), own.Name}] = path.Dir(file)
		r.declared[file] = map[string]string{}
		for _, field := range []string{"peerDependencies", "dependencies", "optionalDependencies", "devDependencies"} {
			for name, value := range own.Fields[field].Members() {
				r.declared[file][name] = value.Text()
			}
		}
	}
	return r
}

// above returns the files with one of the names in a file's folder and those above it, nearest first.
func (r *repository) above(file string, names ...string) (found []string) {
	for folder := file; folder != "."; {
		folder = path.Dir(folder)
		for _, name := range names {
			if candidate := path.Join(folder, name); r.exists[candidate] {
				found = append(found, candidate)
			}
		}
	}
	return found
}

func (r *repository) nearest(file string, names ...string) string {
	return append(r.above(file, names...), "")[0]
}

func (r *repository) lockFile(file string) string {
	return r.nearest(file, "pnpm-lock.yaml", "package-lock.json", "npm-shrinkwrap.json")
}

func (r *repository) hasOnlyLockFile(file string) bool {
	return r.lockFile(file) != "" && r.nearest(file, "package.json") == ""
}

// declaration returns the nearest package.json that depends on a package, or "".
func (r *repository) declaration(importer, name string) string {
	for _, file := range r.above(importer, "package.json") {
		if _, found := r.declared[file][name]; found {
			return file
		}
	}
	return ""
}

// declares reports whether the importer may use an npm package, and through which workspace package.
func (r *repository) declares(importer, name string) (member string, found bool) {
	file := r.declaration(importer, name)
	lockFile := r.lockFile(file)
	if lockFile == "" || path.Dir(lockFile) == path.Dir(file) {
		return "", file != ""
	}
	return strings.TrimPrefix(path.Dir(file), path.Dir(lockFile)+"/"), true
}

// findPackage is the resolver's hook for a workspace package.
func (r *repository) findPackage(importer, name string) (string, bool) {
	file := r.declaration(importer, name)
	protocol, rest, _ := strings.Cut(r.declared[file][name], ":")
	if folder := path.Join(path.Dir(file), rest); (protocol == "file" || protocol == "link") && r.exists[path.Join(folder, "package.json")] {
		return folder, true
	}
	if folder, found := r.members[member{r.lockFile(importer), name}]; found && protocol != "npm" {
		return folder, true
	}
	return unfetched, path.Ext(importer) == ".json" && path.Base(importer) != "package.json"
}
