package worker

import (
	"container/list"
	"sync"
)

// Cache keeps values up to a total size, and forgets the least recently used first.
// It is safe for concurrent use.
type Cache struct {
	mutex          sync.Mutex
	capacity, size int
	entries        map[any]*list.Element
	byAge          list.List // of entry, newest first
}

type entry struct {
	key, value any
	size       int
}

// entryOverhead stands for the cache's own memory, so that tiny values are bounded too.
const entryOverhead = 256

// NewCache makes a cache that holds about the given number of bytes.
func NewCache(capacity int) *Cache {
	return &Cache{capacity: capacity, entries: map[any]*list.Element{}}
}

// Get returns the value under a key, or nil. Keys of different types never collide.
func (c *Cache) Get(key any) any {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	element := c.entries[key]
	if element == nil {
		return nil
	}
	c.byAge.MoveToFront(element)
	return element.Value.(entry).value
}

// Take removes and returns the value under a key, or nil. It is for values that one request at a
// time may change: a request that ends halfway never puts its value back.
func (c *Cache) Take(key any) any {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.remove(key)
}

// Put stores a value that holds about size bytes. One that is larger than the whole cache is not kept.
func (c *Cache) Put(key, value any, size int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.remove(key)
	if size += entryOverhead; size > c.capacity {
		return
	}
	c.entries[key] = c.byAge.PushFront(entry{key, value, size})
	for c.size += size; c.size > c.capacity; {
		c.remove(c.byAge.Back().Value.(entry).key)
	}
}

func (c *Cache) remove(key any) any {
	element := c.entries[key]
	if element == nil {
		return nil
	}
	removed := c.byAge.Remove(element).(entry)
	delete(c.entries, key)
	c.size -= removed.size
	return removed.value
}
