package workspace

import (
	"errors"
	"slices"
	"sync"

	"github.com/handofflint/handofflint/engine/tree"
)

// Cache keeps values that were made from files, such as a project's compiled rules, for as long
// as those files stay the same. Its zero value is empty, and it is safe for concurrent use.
type Cache[T any] struct {
	mutex   sync.Mutex
	entries map[string]cached[T]
}

type cached[T any] struct {
	value   T
	sources *Sources
}

// Get returns the value under a key. It builds a new one if there is none, or if anything that
// the last one was built from has changed. Contents are compared, as a quick edit keeps a file's time.
func (c *Cache[T]) Get(view *View, key string, build func(*Sources) (T, error)) (T, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if entry, ok := c.entries[key]; ok && entry.sources.sameIn(view) {
		return entry.value, nil
	}
	sources := &Sources{view: view}
	value, err := build(sources)
	if err != nil {
		return value, err
	}
	if c.entries == nil {
		c.entries = map[string]cached[T]{}
	}
	sources.view = nil // the cache outlives the run
	c.entries[key] = cached[T]{value, sources}
	return value, nil
}

// Sources reads the files that a cached value is built from, and remembers each answer.
type Sources struct {
	view *View
	// answers each report whether another view would say the same.
	answers []func(*View) bool
}

func (s *Sources) sameIn(view *View) bool {
	return !slices.ContainsFunc(s.answers, func(same func(*View) bool) bool { return !same(view) })
}

// Root returns the root of the workspace.
func (s *Sources) Root() string { return s.view.Root() }

// Short returns a path's name for messages.
func (s *Sources) Short(path string) string { return s.view.Short(path) }

// Read returns a file's text. Unlike a document, a setting may be reached through a symlink.
func (s *Sources) Read(path string) (string, error) {
	text, err := s.view.readSetting(path)
	s.answers = append(s.answers, func(view *View) bool {
		now, nowErr := view.readSetting(path)
		return now == text && (err == nil) == (nowErr == nil)
	})
	return text, err
}

// List is like [View.List].
func (s *Sources) List(folder string) ([]Entry, error) {
	entries, err := s.view.List(folder)
	s.answers = append(s.answers, func(view *View) bool {
		now, nowErr := view.List(folder)
		return slices.Equal(now, entries) && (err == nil) == (nowErr == nil)
	})
	return entries, err
}

// Exists is like [View.Exists].
func (s *Sources) Exists(path string) bool {
	exists := s.view.Exists(path)
	s.answers = append(s.answers, func(view *View) bool { return view.Exists(path) == exists })
	return exists
}

func (v *View) readSetting(path string) (string, error) {
	if _, unsaved := v.unsaved[path]; !unsaved {
		path = Real(path)
	}
	data, err := v.Read(path)
	if len(data) > tree.MaxBytes {
		return "", errors.New("the file is larger than 1 MiB")
	}
	return string(data), err
}

// Sources returns a reader of settings that no cache keeps.
func (v *View) Sources() *Sources { return &Sources{view: v} }
