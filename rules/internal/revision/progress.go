package revision

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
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
	changes []prose.StemSet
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
			p.changes = append(p.changes, keywords(commit.Subject+" "+strings.Join(others, " ")))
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

// unexplained returns the items that are gone, and that the work since does not account for.
func (p *progress) unexplained(items []item) []item {
	var lost []item
	// surplus holds, for each list, how many more of its items are gone than stay.
	surplus := map[*tree.Node]int{}
	for _, item := range items {
		if item.kept {
			surplus[item.Node.Parent]--
		} else {
			surplus[item.Node.Parent]++
		}
	}
	// begun holds the lists in which a step that stays has been passed.
	begun := map[*tree.Node]bool{}
	for _, item := range items {
		list := item.Node.Parent
		if item.kept {
			begun[list] = begun[list] || item.kind == step
			continue
		}
		replanned := item.kind == step && p.reworked && surplus[list] >= 0
		if !replanned && !p.explains(item, !begun[list]) {
			lost = append(lost, item)
		}
	}
	return lost
}

// explains reports whether an item may have been done. Steps are worked off from the top, so any work accounts for those.
func (p *progress) explains(gone item, isAtTop bool) bool {
	if gone.kind == constraint {
		return false // no work fulfils one
	}
	if p.tooMuch || slices.ContainsFunc(p.changes, func(change prose.StemSet) bool { return touches(change, gone.Text) }) {
		return true
	}
	// A box is there to be ticked, so only git vouches for one that was taken away.
	worked := len(p.changes) > 0 || p.toldOf && gone.Node.Box != tree.Unchecked
	return worked && (gone.kind == goal || gone.kind == step && isAtTop)
}

// touches reports whether a change has two of an item's words, or one of a short item's.
func touches(change prose.StemSet, item string) bool {
	const short = 3
	stems := keywords(item)
	shared := stems.CountIn(change)
	return shared >= 2 || shared == 1 && len(stems) <= short
}
