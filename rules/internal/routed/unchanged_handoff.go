package routed

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
)

var unchangedHandoff = &engine.Rule{
	Code:     "unchanged_handoff",
	Summary:  "Each turn writes a new handoff",
	Tags:     []string{tag.Content},
	Dialects: onlyRouted,
	Needs:    engine.NeedsPrevious,
	Why: `A file that is the same after a turn as before it sends the same role off again, and the loop never ends.
Only a version named with --previous is compared.`,
	Example: engine.Example{Given: engine.Given{Previous: assignment}, Bad: assignment, Good: handback + packet},
	Check: func(pass *engine.Pass) {
		if pass.PreviousIsNamed() && pass.File.SameText(pass.Previous().File) {
			pass.Report(nil, "the handoff is the same as the previous version; write what this turn did, and who acts next")
		}
	},
}
