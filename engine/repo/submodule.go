package repo

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

type submodule struct {
	folder string
	// ignore is the setting submodule.NAME.ignore, by which a team says what is no change there.
	ignore string
}

const (
	ignoreUntracked = "untracked"
	ignoreDirty     = "dirty"
	ignoreAll       = "all"
)

// Submodules returns the folders of the submodules that git tracks or .gitmodules names, sorted.
func (r *Repository) Submodules() ([]string, error) {
	submodules, err := r.submodules()
	folders := make([]string, len(submodules))
	for i, s := range submodules {
		folders[i] = s.folder
	}
	return folders, err
}

func (r *Repository) readSubmodules() ([]submodule, error) {
	found, err := r.index()
	if err != nil {
		return nil, err
	}
	var shared []setting
	if info, err := r.tree.Lstat(".gitmodules"); err == nil && info.Mode().IsRegular() {
		if shared, err = r.git.readSettings(`^submodule\.`, "--file", ".gitmodules"); err != nil {
			return nil, err
		}
	}
	sections, values := map[string]string{}, map[string]string{}
	for _, s := range slices.Concat(shared, r.settings) {
		values[s.key] = s.value
		if section, ok := strings.CutSuffix(s.key, ".path"); ok && filepath.IsLocal(s.value) && path.Clean(s.value) != "." {
			sections[s.value] = section
		}
	}
	folders := slices.AppendSeq(slices.Clone(found.submodules), maps.Keys(sections))
	slices.Sort(folders)
	var submodules []submodule
	for _, folder := range slices.Compact(folders) {
		submodules = append(submodules, submodule{folder, values[sections[folder]+".ignore"]})
	}
	return submodules, nil
}

// openSubmodule returns nil for a submodule that is not checked out.
func (r *Repository) openSubmodule(folder string) (*Repository, error) {
	return r.nested.get(folder, func() (*Repository, error) {
		root := filepath.Join(r.Dir(), folder)
		if r.isBelowSymlink(folder+"/.git") || !IsRoot(root) {
			return nil, nil
		}
		return Open(r.git.context, root, Options{})
	})
}

// cutSubmodule splits a path that lies below a submodule.
func (r *Repository) cutSubmodule(name string) (folder, below string, ok bool) {
	found, _ := r.index() // State reports the error
	for folder = path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if _, ok := slices.BinarySearch(found.submodules, folder); ok {
			return folder, name[len(folder)+1:], true
		}
	}
	return "", "", false
}

func (r *Repository) stateInSubmodule(folder, name string) (State, error) {
	inner, err := r.openSubmodule(folder)
	if inner == nil {
		return Foreign, err
	}
	return inner.State(name)
}

// uncommittedIn lists the changes inside a submodule that "git status" would count.
func (r *Repository) uncommittedIn(s submodule) ([]string, error) {
	found, _ := r.index() // the list of submodules came from it
	if _, tracked := slices.BinarySearch(found.submodules, s.folder); !tracked || s.ignore == ignoreDirty || s.ignore == ignoreAll {
		return nil, nil
	}
	inner, err := r.openSubmodule(s.folder)
	if inner == nil {
		return nil, err
	}
	changed, err := inner.Uncommitted()
	status, _ := inner.status() // Uncommitted has given the error
	var names []string
	for _, name := range changed {
		if s.ignore != ignoreUntracked || status.states[name] != Untracked {
			names = append(names, s.folder+"/"+name)
		}
	}
	return names, err
}
