package worker

import "testing"

func TestCacheForgetsTheLeastRecentlyUsed(t *testing.T) {
	cache := NewCache(2 * (100 + entryOverhead))
	cache.Put("a", 1, 100)
	cache.Put("b", 2, 100)
	cache.Put("b", 3, 100) // Replacing takes no more room.
	cache.Get("a")
	cache.Put("c", 4, 100)
	cache.Put("huge", 5, 1000)
	for key, want := range map[string]any{"a": 1, "b": nil, "c": 4, "huge": nil} {
		if got := cache.Get(key); got != want {
			t.Errorf("%s holds %v, want %v", key, got, want)
		}
	}
}

func TestTakeGivesAValueToOneCaller(t *testing.T) {
	cache := NewCache(1000)
	cache.Put("link", 1, 100)
	if first, second := cache.Take("link"), cache.Take("link"); first != 1 || second != nil || cache.size != 0 {
		t.Errorf("took %v and then %v, leaving %d bytes", first, second, cache.size)
	}
}
