package resolve

import "sync"

// lazy is a value that is computed on first use.
type lazy[V any] struct {
	once  sync.Once
	value V
	err   error
}

func (l *lazy[V]) get(compute func() (V, error)) (V, error) {
	l.once.Do(func() { l.value, l.err = compute() })
	return l.value, l.err
}

// memo is a lazy value for each key. Reading one that is there takes no lock.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	value, found := m.values.Load(key)
	if !found {
		value, _ = m.values.LoadOrStore(key, new(lazy[V]))
	}
	return value.(*lazy[V]).get(compute)
}
