package hold

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unstatedBlocker = &engine.Rule{
	Code:     "unstated_blocker",
	Summary:  "The receiver is told what blocks the work",
	Tags:     []string{tag.Status, tag.Hold},
	Severity: engine.Warning,
	Needs:    engine.NeedsResume,
	Why: `A handoff that calls itself blocked must say by what, and a packet must say what is unresolved, if only that nothing is.
Any other handoff may be silent about blockers.`,
	Example: engine.Example{Bad: goal + "Status: blocked\n\n" + sample.Next, Good: sound},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		if h.OwesBlocker() && !h.Ended() {
			pass.Report(h.BlockersNode, "name what blocks the work, or say that nothing does")
		}
	},
}
