package repo

import (
	"bufio"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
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
	err = r.ignores.ask("./"+name+"\x00", func(out *bufio.Reader) error {
		answer, err := readFields(out, 4) // source, line, pattern, path
		if err != nil || answer[3] != "./"+name {
			return errOddOutput
		}
		ignored = answer[2] != "" && answer[2][0] != '!'
		return nil
	})
	return ignored, err
}
