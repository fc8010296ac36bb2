// Package tracker brings the comments on a handoff's issue to the rules. Only the caller can know them, as a check uses no network.
package tracker

import (
	"time"

	"github.com/handofflint/handofflint/engine"
)

// Comment is a comment on the issue that a handoff is about.
type Comment struct {
	Body      string
	CreatedAt time.Time
}

// Comments is nil unless the caller gives it, as Comments.Is(comments) in [engine.Options.Premises].
var Comments = &engine.Fact[[]Comment]{Name: "tracker comments"}
