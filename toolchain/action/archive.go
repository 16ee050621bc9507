package action

import (
	"slices"
	"strings"
	"sync"

	"rules_jsld/toolchain/diag"
	"rules_jsld/toolchain/object"
)

// archive is the contents of a .jso file. Links share it, and each member is checked on first use.
type archive struct {
	paths []string
	loads []func() (*object.Object, error)
	size  int
}

// digestKey is the cache key of an archive.
type digestKey string

// archive returns the .jso file at a path, without reading it if its digest is a known one.
func (c *call) archive(execPath, digest string) (*archive, error) {
	if known, found := c.cache.Get(digestKey(digest)).(*archive); found {
		return known, nil
	}
	data, err := c.read(execPath)
	if err != nil {
		return nil, err
	}
	members, err := object.ReadArchive(execPath, data)
	if err != nil {
		return nil, err
	}
	const memberOverhead = 700 // an Object's slice headers, and the closures here
	a := &archive{size: len(data) + memberOverhead*len(members)}
	for _, member := range members {
		a.paths = append(a.paths, strings.Clone(member.Path))
		a.loads = append(a.loads, sync.OnceValues(func() (*object.Object, error) { return object.Load(member.Data) }))
	}
	if digest != "" {
		c.cache.Put(digestKey(strings.Clone(digest)), a, a.size)
	}
	return a, nil
}

func (a *archive) samePaths(other *archive) bool { return slices.Equal(a.paths, other.paths) }

func (c *call) writeArchive(paths []string, objects []*object.Object) diag.List {
	members := make([]object.Member, len(paths))
	for i, path := range paths {
		members[i] = object.Member{Path: path, Data: objects[i].Bytes()}
	}
	return c.write(object.EncodeArchive(members))
}
