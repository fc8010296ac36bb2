package repo

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

// index is what git tracks. Its lists are sorted.
type index struct {
	names, submodules []string
	// leftOut holds the files that a sparse checkout does not write, and blobs the ids of their content.
	leftOut []string
	blobs   map[string]string
}

func (r *Repository) readIndex() (index, error) {
	entries, err := r.git.list("ls-files", "-z", "-t", "--stage")
	found := index{names: make([]string, 0, len(entries)), blobs: map[string]string{}}
	for _, entry := range entries {
		// An entry is "TAG MODE ID STAGE", a tab and the path.
		details, name, ok := strings.Cut(entry, "\t")
		if !ok {
			return index{}, errOddOutput
		}
		tag, details, _ := strings.Cut(details, " ")
		mode, details, _ := strings.Cut(details, " ")
		found.names = append(found.names, name)
		if mode == submoduleMode {
			found.submodules = append(found.submodules, name)
		} else if tag == "S" {
			found.leftOut = append(found.leftOut, name)
			found.blobs[name], _, _ = strings.Cut(details, " ")
		}
	}
	// A file in conflict is listed once for each side.
	found.names, found.submodules = slices.Compact(found.names), slices.Compact(found.submodules)
	return found, err
}

func (r *Repository) tracked() ([]string, error) {
	found, err := r.index()
	return found.names, err
}

// holds reports whether a sorted list has a path, or a path below it.
func holds(sorted []string, name string) bool {
	if _, ok := slices.BinarySearch(sorted, name); ok {
		return true
	}
	i, _ := slices.BinarySearch(sorted, name+"/")
	return i < len(sorted) && strings.HasPrefix(sorted[i], name+"/")
}

func (r *Repository) indexByName() map[string][]string {
	tracked, _ := r.tracked() // its callers report the error
	byName := make(map[string][]string, len(tracked))
	previous := ""
	for _, name := range tracked {
		// Sorting keeps a folder's files together, so each folder is met once.
		for at := name; at != "" && (at == name || !strings.HasPrefix(previous, at+"/")); {
			folder, base := path.Split(at)
			byName[base] = append(byName[base], at)
			at = strings.TrimSuffix(folder, "/")
		}
		previous = name
	}
	return byName
}

// indexByFold maps the folded form of each tracked or untracked path, and of its folders, to the path.
func (r *Repository) indexByFold() map[string]string {
	tracked, _ := r.tracked() // State reports both errors
	status, _ := r.status()
	byFold := map[string]string{}
	for _, name := range slices.Concat(tracked, slices.Sorted(maps.Keys(status.states))) {
		for at := path.Clean(name); at != "."; at = path.Dir(at) {
			folded := prose.Fold(at)
			if byFold[folded] != "" {
				break
			}
			byFold[folded] = at
		}
	}
	return byFold
}

// Spelling returns a path as git has it, in whatever letter case it is given. It returns an unknown path as it is.
func (r *Repository) Spelling(name string) string {
	tracked, _ := r.tracked() // State reports both errors
	status, _ := r.status()
	clean := path.Clean(name)
	if _, listed := status.states[clean]; listed || holds(tracked, clean) {
		return name
	}
	if spelt := r.byFold()[prose.Fold(clean)]; spelt != "" && spelt != clean {
		return spelt
	}
	return name
}

// NameOf returns git's name for the file that a path opens. On macOS and Windows, the two may differ in letter case.
func (r *Repository) NameOf(name string) string {
	given, err := r.tree.Stat(name)
	if err != nil {
		return name
	}
	spelt := r.Spelling(name)
	if known, err := r.tree.Stat(spelt); err == nil && os.SameFile(given, known) {
		return spelt
	}
	return name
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
