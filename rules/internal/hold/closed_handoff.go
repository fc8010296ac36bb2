package hold

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var closedHandoff = &engine.Rule{
	Code:     "closed_handoff",
	Summary:  "The work is still open",
	Tags:     []string{tag.Status, tag.Expired, tag.Hold},
	Severity: engine.Warning,
	Needs:    engine.NeedsResume,
	Why:      `A completed, superseded or cancelled handoff is a sound record, but whoever picks it up does work that nobody wants.`,
	Example:  engine.Example{Bad: goal + "Status: complete\n", Good: sound},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		if !h.Ended() {
			return
		}
		place := h.Finished.Node
		if h.Closed() {
			place = h.StatusText.Node
		}
		switch {
		case h.Status == handoff.Cancelled:
			pass.Report(place, "this work was called off; if it is wanted after all, write a new handoff")
		case h.Record == nil && !h.Closed():
			pass.Report(place, "this handoff reads as finished; if there is more to do, write the next step")
		case h.Record == nil:
			pass.Report(place, "this handoff is closed, and stays so; if there is more to do, write a new one")
		case h.Status == handoff.Superseded && h.Record.Successor != "":
			pass.Report(place, "this handoff is superseded; resume its successor instead: %q", prose.Shorten(h.Record.Successor, 500))
		default:
			pass.Report(place, "this record is closed, and stays so; "+
				"if there is more to do, use the command `new TOPIC` with --reopen or --separate")
		}
	},
}
