package hold

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var blockedHandoff = &engine.Rule{
	Code:     "blocked_handoff",
	Summary:  "The work may go on",
	Tags:     []string{tag.Status, tag.Blocked, tag.Hold},
	Severity: engine.Warning,
	Needs:    engine.NeedsResume,
	Why: `A handoff that is blocked, on hold or awaiting approval can be a sound one, but its next step is not to be taken yet.
In prose and in a record, an open entry under "Blockers" holds the work too, unless the entry says that it does not block.
An entry under a mixed label, such as "Risks and blockers", does not hold the work, and neither does a packet's unresolved list.`,
	Example: engine.Example{Bad: goal + "Status: on hold\n\n" + sample.Next, Good: sound},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		blocker := h.FirmBlocker()
		// Without a list, a blocker is only the reason that the status gives.
		isListed := blocker.Stated() && h.BlockersNode != nil
		switch {
		case isListed && (h.IsFreeform() || h.Record != nil) && !h.Ended():
			pass.Report(blocker.Node, "the work is blocked by %s; find out whether that still holds, "+
				"and mark it resolved or not blocking once the work may go on", prose.Quote(blocker.Text))
		case h.Status == handoff.Blocked:
			pass.Report(h.StatusText.Node, "the handoff says %s; find out whether that still holds, and change the status once the work may go on",
				prose.Quote(h.StatusText.Text))
		}
	},
}
