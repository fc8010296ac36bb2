package engine

import (
	"path/filepath"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/verify"
)

// The types of package verify, under the names that they have here.
type (
	// Verification is a document's claims, compared with its repository.
	Verification = verify.Verification
	// Claim is a citation, and what the repository has in its place.
	Claim = verify.Claim
	// Outcome is the result of checking a claim.
	Outcome = verify.Outcome
	// Tally counts claims by their outcome.
	Tally = verify.Tally
)

// The outcomes.
const (
	Held      = verify.Held
	Failed    = verify.Failed
	Unchecked = verify.Unchecked
)

// ClaimFile returns the file whose presence says that the document's token has been
// claimed. It is empty for a document without a token.
func (d *Document) ClaimFile() string {
	if d.Handoff == nil || d.Handoff.Packet == nil || d.Handoff.Packet.TokenHash == "" {
		return ""
	}
	return filepath.Join(project.Home(d.view, d.absolute), config.Folder, "claims", d.Handoff.Packet.TokenHash)
}

// Tracker says whether a handoff's tracker evidence was asked for, and could be read.
type Tracker uint8

// The states of the tracker evidence.
const (
	TrackerOff    Tracker = iota
	TrackerUnread         // the handbook asks for it, but the run has no comments
	TrackerRead
)

func trackerOf(pass *Pass) Tracker {
	route := pass.Handoff.Route
	if route == nil || !route.TrackerMode {
		return TrackerOff
	}
	if pass.TrackerComments == nil {
		return TrackerUnread
	}
	return TrackerRead
}
