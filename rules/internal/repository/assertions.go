package repository

import (
	"iter"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

// largestSource keeps a source file or a manifest from filling the memory. What rests on a larger one is unverifiable.
const largestSource = 64 << 20

// assertions yields those of one kind that may still be held against the handoff.
func assertions(pass *engine.Pass, kind handoff.AssertionKind) iter.Seq[handoff.Assertion] {
	return func(yield func(handoff.Assertion) bool) {
		for _, assertion := range pass.Document.Assertions() {
			if assertion.Kind == kind && !isHistory(pass) && !yield(assertion) {
				return
			}
		}
	}
}

// filesByCitation maps the text of each cited path that leads to one file of the repository to that file.
func filesByCitation(pass *engine.Pass) map[string]string {
	files := map[string]string{}
	for _, claim := range pass.Verification.Claims {
		isThere := slices.Contains([]repo.State{repo.Committed, repo.Modified, repo.Untracked}, claim.State)
		if claim.Kind == handoff.PathCitation && claim.Target != "" && isThere {
			files[claim.Text] = claim.Target
		}
	}
	return files
}

// writtenAt returns the commit whose files the handoff describes, or nothing if it describes the working tree.
// That is the commit that last changed a committed handoff, and the one that an untracked or ignored handoff states.
func writtenAt(pass *engine.Pass) (string, error) {
	switch pass.Verification.State {
	case repo.Committed:
		last, err := pass.Repository.LastChange(pass.Verification.Path)
		return last.ID, err
	case repo.Untracked, repo.Ignored:
		for claim := range claims(pass, handoff.CommitCitation, handoff.Held) {
			if claim.Declared && claim.Target != pass.Repository.Head() {
				return claim.Target, nil
			}
		}
	}
	return "", nil
}
