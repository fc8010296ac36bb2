package repo

import (
	"slices"
	"strings"
)

type reference struct {
	name, id, worktree string
	remote             bool
	// fullName is as in "refs/heads/main", and upstream is the full name of the branch that it follows.
	fullName, upstream string
}

type references struct {
	all     []reference
	current string
	trunk   string // the default branch
}

func (r *Repository) readReferences() (references, error) {
	const format = "--format=%(refname)%00%(objectname)%00%(HEAD)%00%(symref)%00%(worktreepath)%00%(upstream)%00"
	out, err := r.git.run(longAnswer, "for-each-ref", format, "refs/heads", "refs/remotes")
	var refs references
	for entry := range strings.SplitSeq(out, "\x00\n") {
		field := strings.Split(entry, "\x00")
		if entry == "" {
			continue
		}
		if len(field) != 6 || !isFullID(field[1]) {
			return references{}, errOddOutput
		}
		name, remote := branchName(field[0])
		switch {
		case field[3] != "" && (refs.trunk == "" || field[0] == "refs/remotes/origin/HEAD"):
			refs.trunk, _ = branchName(field[3])
		case field[3] == "":
			refs.all = append(refs.all, reference{name: name, id: field[1], worktree: field[4], remote: remote, fullName: field[0], upstream: field[5]})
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
	// Upstream is the commit of the branch that it follows, if the clone has that.
	Upstream string
}

// FindBranch describes the branch of that name.
func (r *Repository) FindBranch(name string) (BranchInfo, error) {
	refs, err := r.refs()
	info := BranchInfo{Tips: refs.tips(name)}
	i := slices.IndexFunc(refs.all, func(ref reference) bool { return ref.name == name && !ref.remote })
	if i < 0 {
		return info, err
	}
	info.Worktree = refs.all[i].worktree
	for _, ref := range refs.all {
		if ref.fullName == refs.all[i].upstream {
			info.Upstream = ref.id
		}
	}
	return info, err
}

// Unmerged returns the tips of the branches that HEAD does not contain, by their names. A local branch goes before its remote copy.
func (r *Repository) Unmerged() (map[string]string, error) {
	const format = "--format=%(objectname) %(refname) %(symref)"
	out, err := r.git.run(longAnswer, "for-each-ref", format, "--no-merged=HEAD", "--sort=-committerdate", "--count=50", "refs/heads", "refs/remotes")
	tips := map[string]string{}
	for line := range strings.Lines(out) {
		if field := strings.Fields(line); len(field) == 2 {
			if name, remote := branchName(field[1]); !remote || tips[name] == "" {
				tips[name] = field[0]
			}
		}
	}
	return tips, err
}

// ChangedOn lists the files that a branch has added or changed since it left HEAD's line. It takes the full id of its tip.
func (r *Repository) ChangedOn(tip string) ([]string, error) {
	return r.git.list("diff", "--name-only", "-z", "--no-renames", "--diff-filter=AM", r.head+"..."+tip, "--")
}
