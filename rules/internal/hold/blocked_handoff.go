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
A list of blockers alone does not hold the work: people put there whatever is in the way.`,
	Example: engine.Example{Bad: goal + "Status: on hold\n\n" + sample.Next, Good: sound},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		if h.Status != handoff.Blocked {
			return
		}
		pass.Report(h.StatusText.Node, "the handoff says %s; find out whether that still holds, and change the status once the work may go on",
			prose.Quote(h.StatusText.Text))
	},
}
