// Package memo computes values once, however many goroutines ask.
package memo

import "sync"

// Map holds one value for each key. Its zero value is empty.
type Map[K comparable, V any] struct{ getters sync.Map }

// Get returns the key's value, and computes it if nobody has yet.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	getter, ok := m.getters.Load(key)
	if !ok {
		getter, _ = m.getters.LoadOrStore(key, sync.OnceValue(compute))
	}
	return getter.(func() V)()
}

// Values yields every value that has been asked for.
func (m *Map[K, V]) Values(yield func(V) bool) {
	for _, getter := range m.getters.Range {
		if !yield(getter.(func() V)()) {
			return
		}
	}
}
