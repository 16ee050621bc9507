package action

import (
	"context"
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/options"
	"rules_jsld/toolchain/resolve"
)

// host is the graph.Host of a link: a tree of files that exists only in manifests and objects.
type host struct {
	*resolve.Resolver
	targets []*target
	files   []*objectFile
	modules map[string]module // by logical path
	configs map[string]string // the same
	// otherOwners are the further targets that list a file.
	otherOwners map[string][]*target
	extendable  func() map[string]string // the packages that a tsconfig can extend
	aliases     map[string]string
}

// target is a manifest, as the link read it.
type target struct {
	manifest
	execPath, digest string
	direct           map[string]bool // the labels, and the folders of the packages, that it may import from
}

// objectFile is a .jso file. Between links, its contents may be swapped for others with the same paths.
type objectFile struct {
	*archive
	target           *target
	execPath, digest string
	configures       atomic.Bool // the resolver has read a file out of it, and remembers that
}

// module is a member of an object file.
type module struct {
	file  *objectFile
	index int
}

// newHost reads manifests and the object files that they name.
func (c *call) newHost(ctx context.Context, manifests []string, digests map[string]string, opts options.Bundle) (h *host, err error) {
	h = &host{modules: map[string]module{}, configs: map[string]string{}, otherOwners: map[string][]*target{}, aliases: opts.Alias}
	h.targets, err = mapParallel(ctx, manifests, func(execPath string) (*target, error) {
		return c.readTarget(execPath, digests[execPath])
	})
	if err != nil {
		return nil, err
	}
	for _, t := range h.targets {
		maps.Copy(h.configs, t.Configs)
		for _, name := range t.Objects {
			h.files = append(h.files, &objectFile{target: t, execPath: path.Join(path.Dir(t.execPath), name)})
		}
	}
	if _, err := c.load(ctx, h.files, digests); err != nil {
		return nil, err
	}
	tree := resolve.NewTree(slices.Collect(maps.Keys(h.configs)), h.readConfig)
	links := map[string]string{}
	for _, t := range h.targets {
		maps.Copy(links, t.Links)
	}
	for link, to := range links {
		tree.Link(link, to)
	}
	for _, file := range h.files {
		for i, name := range file.paths {
			if file.target.Mount != "" {
				name = path.Join(file.target.Mount, name)
			}
			// Dependencies come first, so a file that two targets list belongs to the one further down.
			if _, taken := h.modules[name]; taken {
				h.otherOwners[name] = append(h.otherOwners[name], file.target)
				continue
			}
			h.modules[name] = module{file, i}
			tree.Add(name)
		}
	}
	h.extendable = sync.OnceValue(func() map[string]string { return configPackages(slices.Sorted(maps.Keys(h.configs)), h.readConfig) })
	h.Resolver = resolve.New(tree, resolve.Config{
		Resolve: opts.Resolve, Platform: opts.Platform,
		Package: h.findPackage, MissingPackage: h.missingPackage,
		MissingFile: "add the file to srcs or its library to deps",
		TSConfig:    func(file string) string { return h.owner(file).TSConfig },
	})
	if err := nameTargets(h.targets, h.readConfig); err != nil {
		return nil, err
	}
	return h, connect(h.targets)
}

func (c *call) readTarget(execPath, digest string) (*target, error) {
	data, err := c.read(execPath)
	if err != nil {
		return nil, err
	}
	t := &target{execPath: execPath, digest: strings.Clone(digest)}
	if err := json.Unmarshal(data, &t.manifest); err != nil {
		return nil, object.Unreadable(execPath, err)
	}
	return t, nil
}

// load gives files their current contents, and reports whether every import still means what it did.
func (c *call) load(ctx context.Context, files []*objectFile, digests map[string]string) (sameTree bool, err error) {
	archives, err := mapParallel(ctx, files, func(file *objectFile) (*archive, error) {
		return c.archive(file.execPath, digests[file.execPath])
	})
	if err != nil {
		return false, err
	}
	sameTree = true
	for i, file := range files {
		sameTree = sameTree && file.archive != nil && file.samePaths(archives[i]) && !file.configures.Load()
		file.archive, file.digest = archives[i], strings.Clone(digests[file.execPath])
	}
	return sameTree, nil
}

// refresh swaps in the objects that changed, and reports whether that was enough to bring the host up to date.
func (c *call) refresh(ctx context.Context, h *host, digests map[string]string) (bool, error) {
	changed := func(execPath, digest string) bool { return digest == "" || digest != digests[execPath] }
	if slices.ContainsFunc(h.targets, func(t *target) bool { return changed(t.execPath, t.digest) }) {
		return false, nil
	}
	var stale []*objectFile
	for _, file := range h.files {
		if changed(file.execPath, file.digest) {
			stale = append(stale, file)
		}
	}
	return c.load(ctx, stale, digests)
}

// nobody owns the configuration files, which the resolver also asks about.
var nobody target

func (h *host) owner(file string) *target {
	if m, found := h.modules[file]; found {
		return m.file.target
	}
	return &nobody
}

// Load returns the object of a file that the resolver found.
func (h *host) Load(file string) (*object.Object, error) {
	m, found := h.modules[file]
	if !found {
		return nil, diag.Errorf(diag.Location{File: file}, "this file configures a target, but is not among its sources").
			WithHint("To import it, add it to srcs too.")
	}
	return m.file.load(m.index)
}

func (f *objectFile) load(index int) (*object.Object, error) {
	loaded, err := f.loads[index]()
	if err != nil {
		return nil, object.Unreadable(f.execPath, err)
	}
	return loaded, nil
}

func (h *host) readConfig(file string) ([]byte, error) {
	if text, found := h.configs[file]; found {
		return []byte(text), nil
	}
	m, found := h.modules[file]
	if !found {
		return nil, &fs.PathError{Op: "open", Path: file, Err: fs.ErrNotExist}
	}
	m.file.configures.Store(true)
	loaded, err := m.file.load(m.index)
	if err != nil {
		return nil, err
	}
	return []byte(loaded.SourceText()), nil
}

// size estimates the memory that the host and a link over it hold.
func (h *host) size() int {
	bytes := 64 << 10 // Even the smallest link has a resolver, and tables for the runtime's symbols.
	for _, file := range h.files {
		bytes += 2 * file.size
	}
	return bytes
}
