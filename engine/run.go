package engine

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/handofflint/handofflint/engine/tree"
)

// run is one call of Check, with what its files share.
type run struct {
	linter   *Linter
	targets  []target
	profiles []*profile
	skipped  []Candidate
	previous *target
	// arguments counts the paths given; with one, no file can come twice.
	arguments int

	places, repositories, folders, scripts memos
}

func (r *run) profileFor(folder string) (*profile, error) {
	p, err := r.linter.profileFor(folder)
	if err == nil && !slices.Contains(r.profiles, p) {
		r.profiles = append(r.profiles, p)
	}
	return p, err
}

func (r *run) add(path string) error {
	if info, err := os.Stat(path); path != "-" && err == nil && info.IsDir() {
		return r.search(path)
	}
	return r.addFile(path)
}

func (r *run) addFile(path string) error {
	options := &r.linter.options
	if path != "-" {
		return r.addTarget(target{path: asGiven(path), absolute: r.linter.absolute(path), onDisk: true})
	}
	if options.Stdin == nil {
		return errors.New("there is no standard input to read for -")
	}
	data, err := io.ReadAll(io.LimitReader(options.Stdin, tree.MaxBytes+1))
	if options.StdinName == "" {
		return r.addBytes("stdin", data, err)
	}
	return r.addBytes(options.StdinName, data, err)
}

func (r *run) addBytes(name string, data []byte, fault error) error {
	return r.addTarget(target{path: asGiven(name), absolute: r.linter.absolute(name), data: data, fault: fault})
}

func (r *run) addTarget(t target) (err error) {
	t.profile, err = r.profileFor(filepath.Dir(t.absolute))
	r.targets = append(r.targets, t)
	return err
}

func (r *run) checkAll() (*Report, error) {
	options := &r.linter.options
	var rules registry
	for _, p := range r.profiles {
		rules = append(rules, p.rules...)
	}
	slices.SortStableFunc(rules, func(a, b *Rule) int { return strings.Compare(a.Code, b.Code) })
	rules = slices.CompactFunc(rules, func(a, b *Rule) bool { return a.Code == b.Code })
	r.dropRepeats()
	if err := errors.Join(options.validateCodes(rules), r.readPrevious(), r.keepChanged()); err != nil {
		return nil, err
	}
	results := make([]FileResult, len(r.targets))
	var done atomic.Int64
	inParallel(len(results), func(i int) {
		r.checkOne(&r.targets[i], &results[i])
		if options.Progress != nil {
			options.Progress(int(done.Add(1)), len(results))
		}
	})
	return r.report(rules, results), nil
}

// dropRepeats keeps one target for each file, the named one if there is one, and sorts them.
func (r *run) dropRepeats() {
	byPath := func(a, b target) int { return strings.Compare(a.path, b.path) }
	if !slices.IsSortedFunc(r.targets, byPath) {
		slices.SortStableFunc(r.targets, byPath)
	}
	if r.arguments < 2 {
		return
	}
	first := make(map[string]int, len(r.targets))
	kept := r.targets[:0]
	for _, t := range r.targets {
		if i, seen := first[t.absolute]; !seen {
			first[t.absolute], kept = len(kept), append(kept, t)
		} else if !t.searched {
			kept[i].searched, kept[i].ifTask, kept[i].lockedOnly = false, false, false
		}
	}
	r.targets = kept
}

func inParallel(count int, work func(i int)) {
	var next atomic.Int64
	worker := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		group.Go(worker)
	}
	worker()
	group.Wait()
}

// memos computes each of its values once, however many goroutines ask.
type memos struct{ values sync.Map }

func memoize[K comparable, V any](m *memos, key K, compute func() V) V {
	get, ok := m.values.Load(key)
	if !ok {
		get, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return get.(func() V)()
}
