package revision

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// progress is the signs of work between the two versions.
type progress struct {
	// toldOf is set when the new version lists more as completed.
	toldOf bool
	// reworked is set when it has much new text.
	reworked bool
	// changes holds the stems of each commit's subject and paths, and those of the uncommitted paths.
	changes [][]string
	// tooMuch is set when so much happened that any work may have been done.
	tooMuch bool
}

func tellsOfNewWork(before, now *handoff.Handoff) bool {
	known := map[string]bool{}
	for _, done := range before.Completed {
		known[done.Text] = true
	}
	return slices.ContainsFunc(now.Completed, func(done handoff.Value) bool { return !known[done.Text] })
}

// readGit notes what changed, besides the handoff, since the previous version was committed.
func (p *progress) readGit(pass *engine.Pass) error {
	const manyChanges = 10
	name := pass.Verification.Path
	commits, found, err := commitsSincePrevious(pass)
	if err != nil {
		return err
	}
	if pass.Verification.State != repo.Committed {
		paths, err := pass.Repository.Uncommitted()
		if err != nil {
			return err
		}
		commits = append(commits, repo.Commit{Files: paths})
	}
	for _, commit := range commits {
		others := slices.DeleteFunc(slices.Clone(commit.Files), func(path string) bool { return path == name })
		if len(others) > 0 {
			p.changes = append(p.changes, stemsOf(commit.Subject+" "+strings.Join(others, " ")))
		}
	}
	p.tooMuch = !found || len(p.changes) >= manyChanges
	return nil
}

// commitsSincePrevious returns the commits after the one that wrote the previous version, if that is a recent one.
func commitsSincePrevious(pass *engine.Pass) (commits []repo.Commit, found bool, err error) {
	const reach = 100
	commits, err = pass.Repository.Recent(pass.Repository.Head(), reach)
	// The newest change to a committed handoff wrote this version, and the one before it the previous.
	isOwn := pass.Verification.State == repo.Committed
	for i, commit := range commits {
		if !slices.Contains(commit.Files, pass.Verification.Path) {
			continue
		}
		if !isOwn {
			return commits[:i:i], true, nil
		}
		isOwn = false
	}
	return nil, false, err
}

// unexplained returns the entries that are gone, and that the work since does not account for.
func (p *progress) unexplained(entries []entry) []entry {
	var lost []entry
	// surplus holds, for each list, how many more of its entries are gone than stay.
	surplus := map[*tree.Node]int{}
	for _, entry := range entries {
		if entry.kept {
			surplus[entry.Node.Parent]--
		} else {
			surplus[entry.Node.Parent]++
		}
	}
	// begun holds the lists in which a step that stays has been passed.
	begun := map[*tree.Node]bool{}
	for _, entry := range entries {
		list := entry.Node.Parent
		if entry.kept {
			begun[list] = begun[list] || entry.kind == step
			continue
		}
		replanned := entry.kind == step && p.reworked && surplus[list] >= 0
		if !replanned && !p.explains(entry, !begun[list]) {
			lost = append(lost, entry)
		}
	}
	return lost
}

// explains reports whether an entry may have been done. Steps are worked off from the top, so any work accounts for those.
func (p *progress) explains(e entry, isAtTop bool) bool {
	if e.kind == constraint {
		return false // no work fulfils one
	}
	if p.tooMuch || slices.ContainsFunc(p.changes, func(change []string) bool { return touches(change, e.Text) }) {
		return true
	}
	// A box is there to be ticked, so only git vouches for one that was taken away.
	worked := len(p.changes) > 0 || p.toldOf && e.Node.Box != tree.Unchecked
	return worked && (e.kind == goal || e.kind == step && isAtTop)
}

// touches reports whether a change has two of an entry's words, or one of a short entry's.
func touches(change []string, entry string) bool {
	const short = 3
	stems := stemsOf(entry)
	shared := count(stems, func(stem string) bool {
		_, found := slices.BinarySearch(change, stem)
		return found
	})
	return shared >= 2 || shared == 1 && len(stems) <= short
}
