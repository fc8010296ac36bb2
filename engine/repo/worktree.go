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

func (r *Repository) readTracked() ([]string, error) {
	names, err := r.git.list("ls-files", "-z")
	// Git sorts them, and lists a file in conflict once for each side.
	return slices.Compact(names), err
}

func (r *Repository) indexByName() map[string][]string {
	tracked, _ := r.tracked() // its callers report the error
	index := make(map[string][]string, len(tracked))
	previous := ""
	for _, name := range tracked {
		// Sorting keeps a folder's files together, so each folder is met once.
		for at := name; at != "" && (at == name || !strings.HasPrefix(previous, at+"/")); {
			folder, base := path.Split(at)
			index[base] = append(index[base], at)
			at = strings.TrimSuffix(folder, "/")
		}
		previous = name
	}
	return index
}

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
	folder := strings.HasSuffix(name, "/")
	name = path.Clean(name)
	if !filepath.IsLocal(name) || strings.ContainsRune(name, 0) {
		return Foreign, nil
	}
	status, err := r.status()
	if state, ok := status.states[name]; ok || err != nil {
		if state == Modified && status.staged[name] {
			return Committed, nil
		}
		return state, err
	}
	tracked, err := r.tracked()
	if _, ok := slices.BinarySearch(tracked, name); ok || err != nil {
		return Committed, err
	}
	i, _ := slices.BinarySearch(tracked, name+"/")
	if i < len(tracked) && strings.HasPrefix(tracked[i], name+"/") || name == "." {
		return Committed, nil
	}
	_, statErr := r.tree.Stat(name)
	absent := errors.Is(statErr, fs.ErrNotExist) || errors.Is(statErr, syscall.ENOTDIR) || errors.Is(statErr, syscall.ENAMETOOLONG)
	if statErr != nil && !absent {
		return Foreign, nil
	}
	if state, ok := r.belowBoundary(name, tracked, absent); ok {
		return state, nil
	}
	if folder {
		name += "/"
	}
	switch ignored, err := r.ignored(name); {
	case ignored || err != nil:
		return Ignored, err
	case absent:
		return Missing, nil
	}
	return Untracked, nil
}

// belowBoundary judges a path under a symlink or a submodule, about which git will not answer.
func (r *Repository) belowBoundary(name string, tracked []string, absent bool) (State, bool) {
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		info, err := r.tree.Lstat(parent)
		if err != nil {
			continue
		}
		_, isEntry := slices.BinarySearch(tracked, parent)
		submodule := isEntry && info.IsDir()
		if !submodule && info.Mode()&fs.ModeSymlink == 0 {
			continue
		}
		if !absent {
			return Committed, true
		}
		if _, err := r.tree.Lstat(parent + "/.git"); err != nil && info.IsDir() {
			return Foreign, true
		}
		return Missing, true
	}
	return "", false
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
	base, err := r.git.run(shortAnswer, "merge-base", "--end-of-options", revision, "HEAD")
	if errors.Is(err, errNo) {
		return nil, fmt.Errorf("%s and HEAD share no commit; in a shallow clone, fetch more history", revision)
	}
	if err != nil {
		return nil, r.whyNoMergeBase(revision, err)
	}
	base = strings.TrimSpace(base)
	if !isFullID(base) {
		return nil, errOddOutput
	}
	committed, err := r.git.list("diff-tree", "-r", "-z", "--name-only", "--no-renames", base, r.head, "--")
	if err != nil {
		return nil, err
	}
	status, err := r.status()
	return slices.AppendSeq(committed, maps.Keys(status.states)), err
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

// Exists reports whether there is a file or folder at a path inside the working tree.
func (r *Repository) Exists(name string) bool {
	_, err := r.tree.Stat(path.Clean(name))
	return err == nil
}
