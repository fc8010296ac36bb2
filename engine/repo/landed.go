package repo

import (
	"slices"
	"strings"
)

// lasting holds the names of the branches that are merged at each release, and go on.
var lasting = []string{
	"main", "master", "trunk", "develop", "development", "devel", "dev", "next", "integration",
	"staging", "stage", "qa", "uat", "beta", "canary", "stable", "release", "production", "prod",
}

// Landed returns the default branch if the given one has been merged into it, and otherwise
// nothing. A squash or fast-forward leaves no merge, so there the witness, a file written on the branch, decides.
// A branch that lives on after its merge, as "develop" does, has not landed.
func (r *Repository) Landed(branch, witness string) (string, error) {
	refs, err := r.refs()
	if err != nil || refs.trunk == "" || branch == refs.trunk || slices.Contains(lasting, branch) {
		return "", err
	}
	landed, err := r.landed(refs, branch, witness)
	if !landed {
		return "", err
	}
	return refs.trunk, err
}

func (r *Repository) landed(refs references, branch, witness string) (bool, error) {
	trunk, tips := refs.tips(refs.trunk), refs.tips(branch)
	if len(tips) == 0 {
		return r.onFirstParents(trunk, func(c Commit) bool {
			return len(c.Parents) > 1 && (strings.Contains(c.Subject, "'"+branch+"'") || strings.HasSuffix(c.Subject, "/"+branch))
		})
	}
	tip := tips[0]
	contained, err := r.Contains(tip, trunk...)
	if err != nil {
		return false, err
	}
	if contained {
		if goesOn, err := r.goesOn(refs, branch, witness); goesOn || err != nil {
			return false, err
		}
		// A tip on the line of the trunk, or of another lasting branch, may be a branch that has yet to begin.
		lines := slices.Clone(trunk)
		for _, name := range lasting {
			lines = append(lines, refs.tips(name)...)
		}
		if onLine, err := r.onFirstParents(lines, func(c Commit) bool { return c.ID == tip }); !onLine || err != nil {
			return err == nil, err
		}
	}
	if refs.current != refs.trunk {
		return false, nil
	}
	onBranch, err := r.ContentID(tip, witness)
	if onBranch == "" {
		return false, err
	}
	onTrunk, err := r.ContentID(r.head, witness)
	if onTrunk != onBranch || contained {
		return onTrunk == onBranch, err
	}
	// The same text reached the trunk by a commit that the branch does not have.
	last, err := r.LastChange(witness)
	if err != nil {
		return false, err
	}
	shared, err := r.Contains(last.ID, tip)
	return !shared && err == nil, err
}

// goesOn reports work on a branch since its merge: on a remote's copy, or here in a witness that is not committed.
func (r *Repository) goesOn(refs references, branch, witness string) (bool, error) {
	for _, tip := range refs.tips(branch)[1:] {
		if merged, err := r.Contains(tip, refs.tips(refs.trunk)...); !merged {
			return true, err
		}
	}
	state, err := r.State(witness)
	return refs.current == branch && (state == Modified || state == Untracked), err
}

// onFirstParents reports whether a commit on the line of first parents of one of the tips matches.
func (r *Repository) onFirstParents(tips []string, matches func(Commit) bool) (bool, error) {
	onLine := map[string]bool{}
	for _, id := range tips {
		onLine[id] = true
	}
	for commit, err := range r.log.reachable(tips, nil) {
		if err != nil {
			return false, err
		}
		if !onLine[commit.ID] {
			continue
		}
		if matches(commit) {
			return true, nil
		}
		onLine[commit.FirstParent()] = true
	}
	return false, nil
}
