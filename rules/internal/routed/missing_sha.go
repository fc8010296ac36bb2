package routed

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

var missingSHA = &engine.Rule{
	Code:     "missing_sha",
	Summary:  "A close or a request for review names its commit",
	Dialects: onlyRouted,
	Why: `The auditor reviews one commit, and a close records one. An implementer that cannot commit leaves
scope_sha empty, and writes pending-dispatcher-commit as the commit in its evidence.`,
	Example: engine.Example{Bad: claiming + body + evidence, Good: handback},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		switch closes := route.Close.Text; {
		case route.ScopeSHA.Stated() || route.EvidenceCommit.Text == handoff.PendingCommit:
		case closes == handoff.CloseStory || closes == handoff.CloseEpic:
			pass.Report(slot(pass, "scope_sha"), "close_type: %s needs a scope_sha; write the id of the commit that closes the %[1]s", closes)
		case isWorkClaim(route):
			pass.Report(slot(pass, "scope_sha"), "ready_for_review needs a scope_sha; write the id of the commit to review, or %s as the evidence's commit if the dispatcher is to make it",
				handoff.PendingCommit)
		}
	},
}
