package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

// isHistory reports a handoff that tells of the repository as it was. That the files have changed since is no fault of it.
func isHistory(pass *engine.Pass) bool {
	// A routed handoff that calls its work complete is still to be validated.
	if pass.Handoff.Route != nil {
		return false
	}
	// One that is closed as it is being written should still be true.
	closed := pass.Handoff.Ended() && pass.Verification.State != repo.Untracked && pass.Verification.State != repo.Modified
	return closed || pass.Currency().State == handoff.Overtaken
}

// isPastMention reports a claim in the prose of a handoff that is history. What it names may well be gone.
func isPastMention(pass *engine.Pass, claim handoff.Claim) bool {
	return !claim.Declared && isHistory(pass)
}
