package repo

import (
	"slices"
	"strings"
)

type reference struct {
	name, id, worktree string
	remote             bool
}

type references struct {
	all     []reference
	current string
	trunk   string // the default branch
}

func (r *Repository) readReferences() (references, error) {
	const format = "--format=%(refname)%00%(objectname)%00%(HEAD)%00%(symref)%00%(worktreepath)%00"
	out, err := r.git.run(longAnswer, "for-each-ref", format, "refs/heads", "refs/remotes")
	var refs references
	for entry := range strings.SplitSeq(out, "\x00\n") {
		field := strings.Split(entry, "\x00")
		if entry == "" {
			continue
		}
		if len(field) != 5 || !isFullID(field[1]) {
			return references{}, errOddOutput
		}
		name, remote := branchName(field[0])
		switch {
		case field[3] != "" && (refs.trunk == "" || field[0] == "refs/remotes/origin/HEAD"):
			refs.trunk, _ = branchName(field[3])
		case field[3] == "":
			refs.all = append(refs.all, reference{name, field[1], field[4], remote})
		}
		if field[2] == "*" {
			refs.current = name
		}
	}
	for _, name := range [...]string{"main", "master", "trunk", "develop"} {
		if refs.trunk == "" && len(refs.tips(name)) > 0 {
			refs.trunk = name
		}
	}
	if r.head == "" && err == nil { // a branch without commits is not listed
		out, err = r.git.run(shortAnswer, "symbolic-ref", "--short", "HEAD")
		refs.current = strings.TrimSpace(out)
	}
	return refs, err
}

func branchName(ref string) (name string, remote bool) {
	name, remote = strings.CutPrefix(ref, "refs/remotes/")
	if remote {
		_, name, _ = strings.Cut(name, "/")
	}
	return strings.TrimPrefix(name, "refs/heads/"), remote
}

// tips returns the commits of the local and remote branches of that name.
func (refs references) tips(name string) []string {
	var ids []string
	for _, ref := range refs.all {
		if ref.name == name {
			ids = append(ids, ref.id)
		}
	}
	return ids
}

// Branch returns the branch that is checked out, or nothing on a detached HEAD.
func (r *Repository) Branch() (string, error) {
	refs, err := r.refs()
	return refs.current, err
}

// BranchInfo describes a branch.
type BranchInfo struct {
	// Tips holds its commit, and those of its copies on remotes. It is empty for an unknown branch.
	Tips []string
	// Worktree is where it is checked out, if anywhere.
	Worktree string
}

// FindBranch describes the branch of that name.
func (r *Repository) FindBranch(name string) (BranchInfo, error) {
	refs, err := r.refs()
	info := BranchInfo{Tips: refs.tips(name)}
	i := slices.IndexFunc(refs.all, func(ref reference) bool { return ref.name == name && !ref.remote })
	if i >= 0 {
		info.Worktree = refs.all[i].worktree
	}
	return info, err
}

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
		return r.onFirstParents(trunk, func(c *commit) bool {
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
		if onLine, err := r.onFirstParents(lines, func(c *commit) bool { return c.ID == tip }); !onLine || err != nil {
			return err == nil, err
		}
	}
	if refs.current != refs.trunk {
		return false, nil
	}
	onBranch, err := r.entryAt(tip, witness)
	if onBranch.id == "" {
		return false, err
	}
	onTrunk, err := r.entryAt(r.head, witness)
	if onTrunk.id != onBranch.id || contained {
		return onTrunk.id == onBranch.id, err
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

func (r *Repository) onFirstParents(tips []string, matches func(*commit) bool) (bool, error) {
	r.history.mutex.Lock()
	defer r.history.mutex.Unlock()
	line := r.history.walk(tips, nil)
	line.firstParentOnly = true
	found, err := line.find(matches)
	return found != nil, err
}
