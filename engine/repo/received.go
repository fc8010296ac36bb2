package repo

import (
	"slices"
	"strings"
)

// errNoReflog is for a working tree whose commits cannot be told from those that were fetched.
const errNoReflog = unanswered("git keeps no reflog here")

// localCommit is a commit that was written in this working tree.
type localCommit struct {
	id      string
	parents []string
}

// localCommits reads the reflog, newest first. Only "git commit", and a rebase that goes on after a
// conflict, take text from the working tree. All else that moves HEAD brings text that git had already.
func (r *Repository) localCommits() ([]localCommit, error) {
	if r.head == "" {
		return nil, nil
	}
	entries, err := r.git.list("log", "--walk-reflogs", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H %P:%gs", "HEAD", "--")
	if err == nil && len(entries) == 0 {
		return nil, errNoReflog
	}
	var commits []localCommit
	for _, entry := range entries {
		// An entry is "ID PARENTS:ACTION: SUBJECT".
		head, subject, _ := strings.Cut(entry, ":")
		action, _, _ := strings.Cut(subject, ":")
		ids := strings.Fields(head)
		if len(ids) == 0 {
			return nil, errOddOutput
		}
		if strings.HasPrefix(action, "commit") || strings.HasSuffix(action, "(continue)") {
			commits = append(commits, localCommit{ids[0], ids[1:]})
		}
	}
	return commits, err
}

// LastLocalCommit returns the newest commit that was written in this working tree, or nothing if there is none.
func (r *Repository) LastLocalCommit() (string, error) {
	commits, err := r.localCommits()
	if len(commits) == 0 {
		return "", err
	}
	return commits[0].id, err
}

// Received returns those of the files whose text git brought here, as a pull, a merge or a checkout does: some branch
// has that text, and no commit that was written here changed the file. Commits up to since, from
// [Repository.LastLocalCommit], do not count.
func (r *Repository) Received(names []string, since string) ([]string, error) {
	commits, err := r.localCommits()
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(commits, func(c localCommit) bool { return c.id == since }); at >= 0 {
		commits = commits[:at]
	}
	tips, err := r.git.run(longAnswer, "rev-list", "--no-walk", "--ignore-missing", "HEAD", "MERGE_HEAD", "--branches", "--remotes", "--")
	if err != nil {
		return nil, err
	}
	var received []string
	for _, name := range names {
		written, err := r.changedByAny(commits, name)
		if err != nil {
			return nil, err
		}
		if written {
			continue
		}
		known, err := r.isAsInAny(strings.Fields(tips), name)
		if err != nil {
			return nil, err
		}
		if known {
			received = append(received, name)
		}
	}
	return received, nil
}

// changedByAny reports whether one of the commits has a file as none of its parents has it.
func (r *Repository) changedByAny(commits []localCommit, name string) (bool, error) {
	for _, c := range commits {
		content, err := r.ContentID(c.id, name)
		if err != nil {
			return false, err
		}
		if content == "" {
			continue
		}
		if parent, err := r.firstToHave(c.parents, name, content); parent == "" {
			return true, err
		}
	}
	return false, nil
}

// isAsInAny reports whether a file's working copy is as one of the commits has it.
func (r *Repository) isAsInAny(commits []string, name string) (bool, error) {
	state, err := r.State(name)
	if err != nil || state != Modified {
		return state == Committed, err
	}
	content, err := r.git.run(shortAnswer, "hash-object", "--", name)
	if err != nil {
		return false, err
	}
	commit, err := r.firstToHave(commits, name, strings.TrimSpace(content))
	return commit != "", err
}

// WrittenHere returns the commits that were written in this working tree after one from [Repository.LastLocalCommit].
func (r *Repository) WrittenHere(since string) (ids []string, err error) {
	commits, err := r.localCommits()
	for _, commit := range commits {
		if commit.id == since {
			break
		}
		ids = append(ids, commit.id)
	}
	return ids, err
}
