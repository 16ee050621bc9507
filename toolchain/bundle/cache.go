package bundle

import (
	"maps"
	"sync"

	"rules_jsld/toolchain/compile"
	"rules_jsld/toolchain/object"
	"rules_jsld/toolchain/project"
	"rules_jsld/toolchain/watch"
)

// cachingHost compiles a file again only if something that its object was made from has changed.
type cachingHost struct {
	*host
	lock    sync.RWMutex
	objects map[string]*cached // by path
}

// cached is an object, and all that it was made from.
type cached struct {
	object   *object.Object
	contents watch.Digest
	settings project.Settings
	siblings map[string]watch.Digest

	checkedBy *host // It holds, unread, for as long as that host's tree reports no edit.
}

func (h *cachingHost) Load(path string) (*object.Object, error) {
	h.lock.RLock()
	c := h.objects[path]
	current := c != nil && c.checkedBy == h.host
	h.lock.RUnlock()
	if current {
		return c.object, nil
	}
	return h.withInput(path, func(input compile.Input) *object.Object { return h.renew(c, input) })
}

// renew returns a file's object, which is the cached one, if any, if that still holds.
func (h *cachingHost) renew(c *cached, input compile.Input) *object.Object {
	contents := watch.DigestOf(input.Contents, nil)
	if c == nil || c.contents != contents || c.settings != input.Settings || !h.unchanged(c.siblings) {
		c = &cached{contents: contents, settings: input.Settings}
		input.ReadSibling = func(sibling string) ([]byte, error) {
			data, err := h.readSibling(sibling)
			if c.siblings == nil {
				c.siblings = map[string]watch.Digest{}
			}
			c.siblings[sibling] = watch.DigestOf(data, err)
			return data, err
		}
		c.object = h.compile(input)
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	c.checkedBy, h.objects[input.Path] = h.host, c
	return c.object
}

func (h *cachingHost) unchanged(files map[string]watch.Digest) bool {
	for path, digest := range files {
		if watch.DigestOf(h.readSibling(path)) != digest {
			return false
		}
	}
	return true
}

// recheck makes the next Load of some files read them.
func (h *cachingHost) recheck(paths []string) {
	for _, path := range paths {
		if c := h.objects[path]; c != nil {
			c.checkedBy = nil
		}
	}
}

// prune forgets the files that this host has had no use for.
func (h *cachingHost) prune() {
	maps.DeleteFunc(h.objects, func(_ string, c *cached) bool { return c.checkedBy != h.host })
}
