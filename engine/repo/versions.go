package repo

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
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
			tip, name = source.firstParent(), cmp.Or(changeTo(source.Changes, name).OldPath, name)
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
		whole, err := r.WithFiles(commit)
		if err != nil {
			return Commit{}, err
		}
		if slices.Contains(whole[0].Files, name) {
			return whole[0], nil
		}
	}
	return Commit{}, nil
}

// sourceOf returns the commit that "git log -1 TIP -- NAME" would print, or none if the tip lacks the file.
// That command would cost a process for each handoff.
func (r *Repository) sourceOf(tip, name string) (Commit, error) {
	return r.sources.get(tip+":"+name, func() (Commit, error) { return r.findSource(tip, name) })
}

func (r *Repository) findSource(tip, name string) (Commit, error) {
	file, err := r.entryAt(tip, name)
	if file.id == "" {
		return Commit{}, err
	}
	for {
		commit, err := r.firstToChange(tip, name)
		if err != nil {
			return Commit{}, err
		}
		tip, err = r.firstToHave(commit.Parents[min(1, len(commit.Parents)):], name, file.id)
		if err != nil {
			return Commit{}, err
		}
		if tip == "" {
			whole, err := r.WithFiles(*commit)
			if err != nil {
				return Commit{}, err
			}
			return whole[0], nil
		}
	}
}

// firstToChange goes down the first parents of a tip that has a file, to the first commit that differs in it from the next.
func (r *Repository) firstToChange(tip, name string) (*Commit, error) {
	const smallestBatch, largestBatch = 4, 256
	top, _, _ := strings.Cut(name, "/")
	for size := smallestBatch; ; size = min(2*size, largestBatch) {
		// Far down, git's own search is much quicker. It costs a process, so only one file gets it.
		if size == largestBatch && !r.askedForFile.Swap(true) {
			source, err := r.git.run(shortAnswer, "rev-list", "-1", tip, "--", ":(literal)"+name)
			if err != nil {
				return nil, err
			}
			tip = strings.TrimSpace(source)
		}
		line, err := r.log.firstParents(tip, size)
		if len(line) == 0 {
			return nil, cmp.Or[error](err, errOddOutput)
		}
		tip = line[len(line)-1].firstParent()
		// To compare only the root folders takes git less than half the time, and rules out most commits.
		line, topErr := r.topDiffs.changing(line, top)
		if top != name {
			line, err = r.diffs.changing(line, name)
		}
		// What git lacks of earlier commits, as in a partial clone, is then no matter.
		if len(line) > 0 {
			return line[0], nil
		}
		if err := cmp.Or(err, topErr); err != nil {
			return nil, err
		}
	}
}

// changing returns those of the commits that change a file or folder, up to the first that git cannot compare.
func (d *differ) changing(commits []*Commit, name string) ([]*Commit, error) {
	diffs, err := d.ofCommits(commits)
	var found []*Commit
	for i, diff := range diffs {
		if holds(diff.sortedFiles, name) {
			found = append(found, commits[i])
		}
	}
	return found, err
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
