package engine

import (
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// Gist is what a handoff says, in brief, for a report that describes handoffs and not only their faults.
// Its texts hold no secret, but may hold control characters and markup. What is not stated is zero.
type Gist struct {
	Status handoff.Status
	// Ended says that nothing is left to pick up, whatever the status is.
	Ended                       bool
	Objective, Owner, FirstStep string
	Updated                     time.Time
}

func gistOf(h *handoff.Handoff) *Gist {
	// A clone lets the document go once it is checked.
	brief := func(value handoff.Value) string {
		const longest = 300
		return strings.Clone(prose.Shorten(value.Text, longest))
	}
	gist := &Gist{Status: h.Status, Ended: h.Ended(), Objective: brief(h.Objective), Owner: brief(h.Owner)}
	if len(h.NextSteps) > 0 && !gist.Ended {
		gist.FirstStep = brief(h.NextSteps[0])
	}
	if h.Updated.Valid {
		gist.Updated = h.Updated.Latest
	}
	return gist
}
