package repo

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

type worktreeStatus struct {
	states  map[string]State
	renamed map[string]string
	// staged holds the paths whose whole change is in the commit being made.
	staged map[string]bool
}

func (r *Repository) readStatus() (worktreeStatus, error) {
	// A path's state takes the index too, so both are read at the same time.
	var group sync.WaitGroup
	defer group.Wait()
	group.Go(func() { _, _ = r.index() })

	renames := "--renames"
	if r.git.partial { // comparing contents would need objects that are not here
		renames = "--no-renames"
	}
	// To look inside a submodule, git would run that one's filters.
	entries, err := r.git.list("status", "--porcelain", "-z", "--untracked-files=all", "--ignore-submodules=dirty", renames)
	status := worktreeStatus{map[string]State{}, map[string]string{}, map[string]bool{}}
	for i := 0; i < len(entries); i++ {
		if !isStatusEntry(entries[i]) {
			return worktreeStatus{}, errOddOutput
		}
		code, name := entries[i][:2], entries[i][3:]
		staged := r.committing && code[1] == ' '
		status.states[name] = r.stateOf(code, name)
		status.staged[name] = staged
		if !strings.ContainsAny(code, "RC") {
			continue
		}
		i++ // a rename or copy is followed by its source
		if i == len(entries) {
			return worktreeStatus{}, errOddOutput
		}
		if strings.Contains(code, "R") {
			source := entries[i]
			status.states[source] = Missing
			status.staged[source] = staged
			status.renamed[source] = name
		}
	}
	return status, err
}

// isStatusEntry recognises two status letters, a space and a path.
func isStatusEntry(entry string) bool {
	return len(entry) > 3 && entry[2] == ' ' && strings.Trim(entry[:2], " MTADRCU?") == ""
}

func (r *Repository) stateOf(code, name string) State {
	conflicted := strings.Contains(code, "U") || code == "AA" || code == "DD"
	switch {
	case code == "??":
		return Untracked
	case conflicted && r.Exists(name): // where one side deleted a file, git leaves the other side's
		return Modified
	case conflicted, code == "D ", code[1] == 'D':
		return Missing
	}
	return Modified
}

// Uncommitted lists the paths that differ from the last commit: modified, deleted or untracked.
// It lists those inside submodules too, and a submodule that is at another commit than the recorded one.
func (r *Repository) Uncommitted() ([]string, error) {
	status, err := r.status()
	if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(slices.Collect(maps.Keys(status.states)), r.BeingCommitted)
	submodules, err := r.submodules()
	if err != nil {
		return nil, err
	}
	for _, s := range submodules {
		if s.ignore == ignoreAll {
			names = slices.DeleteFunc(names, func(name string) bool { return name == s.folder })
		}
		inside, err := r.uncommittedIn(s)
		if err != nil {
			return nil, err
		}
		names = append(names, inside...)
	}
	slices.Sort(names)
	return names, nil
}

// BeingCommitted reports whether a path counts as committed only because it is staged; see [Options].
func (r *Repository) BeingCommitted(name string) bool {
	status, _ := r.status() // State reports the error
	return status.staged[name]
}
