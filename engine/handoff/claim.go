package handoff

import (
	"github.com/handofflint/handofflint/engine/repo"
)

// Verification is a document's claims, compared with its repository.
type Verification struct {
	// Unavailable says why nothing could be checked, or is empty.
	Unavailable string
	// Path is the document's own path in the repository, and State how it stands there.
	Path   string
	State  repo.State
	Claims []Claim
}

// Outcome is the result of checking a claim.
type Outcome string

// The outcomes.
const (
	Held      Outcome = "held"
	Failed    Outcome = "failed"
	Unchecked Outcome = "unchecked"
)

// Claim is a citation, and what the repository has in its place.
type Claim struct {
	Citation
	Outcome Outcome
	// Reason says why the claim is unchecked.
	Reason string
	// Target is the path from the root, the commit's full id or the branch's name.
	// It is empty for what is not there, and for a path that fits several files.
	Target string
	// State is how a path stands.
	State repo.State
	// Lines is the file's length, where a line of it is cited.
	Lines int
}

// Tally counts claims by their outcome.
type Tally struct{ Held, Failed, Unchecked int }

// Tally counts the claims.
func (v *Verification) Tally() *Tally {
	var tally Tally
	for _, claim := range v.Claims {
		switch claim.Outcome {
		case Held:
			tally.Held++
		case Failed:
			tally.Failed++
		case Unchecked:
			tally.Unchecked++
		}
	}
	return &tally
}
