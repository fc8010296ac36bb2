package repo

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

// State is how a path in the working tree stands to the last commit.
type State string

// The states of a path.
const (
	Missing   State = "missing"
	Committed State = "committed"
	Modified  State = "modified"
	Untracked State = "untracked"
	// Ignored is a path that git ignores, whether or not it is there.
	Ignored State = "ignored"
	// Foreign is a path that leaves the repository, through "..", a symlink or a submodule that is not checked out.
	Foreign State = "foreign"
)

// Warm starts the slow reads side by side, and returns the first error among them.
func (r *Repository) Warm() error {
	var trackedErr, logErr error
	var others sync.WaitGroup
	var hasStatus atomic.Bool
	others.Go(func() { logErr = r.history.readUntil(hasStatus.Load) })
	others.Go(func() {
		_, trackedErr = r.tracked()
		_, _ = r.refs() // only a handoff that names a branch needs them, and it is told of an error
	})
	_, err := r.status()
	hasStatus.Store(true)
	others.Wait()
	return cmp.Or(err, trackedErr, logErr)
}

// State returns how a file or folder stands.
func (r *Repository) State(name string) (State, error) {
	ending := name[len(strings.TrimSuffix(name, "/")):] // a folder's "/", which ignore patterns heed
	name = path.Clean(name)
	if !filepath.IsLocal(name) || strings.ContainsRune(name, 0) {
		return Foreign, nil
	}
	status, err := r.status()
	if err != nil {
		return "", err
	}
	tracked, err := r.tracked()
	if err != nil {
		return "", err
	}
	state, changed := status.states[name]
	isTracked := holds(tracked, name) || name == "."
	switch {
	case state == Modified && status.staged[name], !changed && isTracked:
		return Committed, nil
	// A file that has left the index, as by "git rm --cached", may be ignored from here on.
	case changed && (state != Missing || isTracked):
		return state, nil
	}
	_, statErr := r.tree.Stat(name)
	absent := errors.Is(statErr, fs.ErrNotExist) || errors.Is(statErr, syscall.ENOTDIR) || errors.Is(statErr, syscall.ENAMETOOLONG)
	if statErr != nil && !absent {
		return Foreign, nil
	}
	if submodule, below, ok := r.cutSubmodule(name); ok {
		return r.stateInSubmodule(submodule, below+ending)
	}
	// Git will not answer about a path below a symlink.
	if r.isBelowSymlink(name) {
		if absent {
			return Missing, nil
		}
		return Committed, nil
	}
	if spelt := r.NameOf(name); spelt != name {
		return r.State(spelt)
	}
	switch ignored, err := r.ignored(name + ending); {
	case ignored || err != nil:
		return Ignored, err
	case absent:
		return Missing, nil
	}
	return Untracked, nil
}

func (r *Repository) isBelowSymlink(name string) bool {
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		if info, err := r.tree.Lstat(parent); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}

func (r *Repository) ignored(name string) (ignored bool, err error) {
	// "./" keeps a leading colon from being pathspec magic.
	err = r.ignores.ask("./"+name+"\x00", func(out *bufio.Reader) (err error) {
		var answer [4]string // source, line, pattern, path
		for i := 0; i < len(answer) && err == nil; i++ {
			answer[i], err = readField(out, 0)
		}
		if err == nil && answer[3] != "./"+name {
			return errOddOutput
		}
		ignored = answer[2] != "" && answer[2][0] != '!'
		return err
	})
	return ignored, err
}

// EndingIn lists the tracked files and folders whose path ends in the given parts.
func (r *Repository) EndingIn(tail string) ([]string, error) {
	_, err := r.tracked()
	tail = path.Clean(tail)
	var found []string
	for _, name := range r.byName()[path.Base(tail)] {
		if strings.HasSuffix("/"+name, "/"+tail) {
			found = append(found, name)
		}
	}
	return found, err
}

// ChangedSince lists the paths that differ from the merge base of HEAD and a revision, untracked ones included.
func (r *Repository) ChangedSince(revision string) ([]string, error) {
	base, err := r.MergeBase(revision)
	if err != nil {
		return nil, err
	}
	return r.ChangedFrom(base)
}

// MergeBase returns the full id of the newest commit that HEAD shares with a revision.
func (r *Repository) MergeBase(revision string) (string, error) {
	base, err := r.git.run(shortAnswer, "merge-base", "--end-of-options", revision, "HEAD")
	if errors.Is(err, errNo) {
		return "", fmt.Errorf("%s and HEAD share no commit; in a shallow clone, fetch more history", revision)
	}
	if err != nil {
		return "", r.whyNoMergeBase(revision, err)
	}
	base = strings.TrimSpace(base)
	if !isFullID(base) {
		return "", errOddOutput
	}
	return base, nil
}

// ChangedFrom lists the paths that differ from a commit, given by its full id, untracked ones included. From no commit, all do.
func (r *Repository) ChangedFrom(base string) (changed []string, err error) {
	if isFullID(base) {
		changed, err = r.git.list("diff-tree", "-r", "-z", "--name-only", "--no-renames", base, r.head, "--")
	} else {
		changed, err = r.tracked()
	}
	if err != nil {
		return nil, err
	}
	status, err := r.status()
	return slices.AppendSeq(slices.Clone(changed), maps.Keys(status.states)), err
}

// whyNoMergeBase puts the common reasons for git's failure in plain words.
func (r *Repository) whyNoMergeBase(revision string, failure error) error {
	if r.head == "" {
		return errors.New("the repository has no commit yet")
	}
	_, err := r.git.run(shortAnswer, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if errors.Is(err, errNo) {
		return fmt.Errorf("the repository has no branch, tag or commit %s; fetch it, or name another", revision)
	}
	return failure
}

// Exists reports whether there is a file or folder at a path inside the working tree, or one that a sparse checkout leaves out.
func (r *Repository) Exists(name string) bool {
	name = path.Clean(name)
	_, err := r.tree.Stat(name)
	found, _ := r.index() // State reports the error
	return err == nil || holds(found.leftOut, name)
}
