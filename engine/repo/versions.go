package repo

import (
	"cmp"
	"iter"
	"path"
	"slices"
)

// Version is a file as one commit left it.
type Version struct {
	// Commit has its files.
	Commit
	// Path is the file's name in that commit.
	Path string
}

// Versions yields the commits that gave a file each of its versions up to a tip, newest first, and ends after an error.
// Like "git log --follow", it follows the file into merged branches and through renames.
// A merge counts only if no parent has its version. The line then goes on with its first parent.
func (r *Repository) Versions(tip, name string) iter.Seq2[Version, error] {
	return func(yield func(Version, error) bool) {
		for tip, name := tip, path.Clean(name); ; {
			source, err := r.sourceOf(tip, name)
			if err != nil {
				yield(Version{}, err)
			}
			if source.ID == "" || !yield(Version{source, name}, nil) {
				return
			}
			tip, name = source.FirstParent(), cmp.Or(changeTo(source.Changes, name).OldPath, name)
		}
	}
}

// LastChange returns the newest commit below HEAD that changed a file, with its files. Its ID is empty if there is none.
func (r *Repository) LastChange(name string) (Commit, error) {
	source, err := r.sourceOf(r.head, path.Clean(name))
	if len(source.Parents) <= 1 {
		return source, err
	}
	// A merge made this content out of several changes, and lists no files itself.
	for commit, err := range r.Log(source.ID) {
		if err != nil {
			return Commit{}, err
		}
		if whole, err := r.oneWithFiles(commit); err != nil || slices.Contains(whole.Files, name) {
			return whole, err
		}
	}
	return Commit{}, nil
}

// RenamedTo returns where a missing file went, or nothing. It looks at the
// commits since the given file last changed, and at the 50 newest in any case.
func (r *Repository) RenamedTo(name, since string) (string, error) {
	status, err := r.status()
	if err != nil {
		return "", err
	}
	current, err := r.committedName(name, since)
	current = cmp.Or(status.renamed[current], current)
	if current == name || err != nil {
		return "", err
	}
	if state, err := r.State(current); state == Missing || err != nil {
		return "", err
	}
	return current, nil
}

// committedName follows a file's renames up to HEAD.
func (r *Repository) committedName(name, since string) (string, error) {
	const leastSearched = 50
	last, err := r.LastChange(since)
	if err != nil {
		return "", err
	}
	var commits []Commit
	passed := last.ID == ""
	for commit, err := range r.Log(r.head) {
		if err != nil {
			return "", err
		}
		commits = append(commits, commit)
		passed = passed || commit.ID == last.ID
		if passed && len(commits) >= leastSearched {
			break
		}
	}
	commits, err = r.WithFiles(commits...)
	for _, commit := range slices.Backward(commits) {
		if i := slices.IndexFunc(commit.Changes, func(c Change) bool { return c.OldPath == name }); i >= 0 {
			name = commit.Changes[i].Path
		}
	}
	return name, err
}
