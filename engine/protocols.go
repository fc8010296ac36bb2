package engine

import (
	"path/filepath"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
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
