package routed

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var invalidSHA = &engine.Rule{
	Code:     "invalid_sha",
	Summary:  "A commit is named by its id",
	Tags:     []string{tag.Commit},
	Dialects: onlyRouted,
	Why: `HEAD and a branch move, so by the next turn they mean another commit. scope_sha, prior_sha and the
evidence's commit are 7 to 64 hex digits. An implementer's evidence is about the commit that it hands in.`,
	Example: engine.Example{Bad: claiming + "scope_sha: HEAD\n" + body + evidence + packet, Good: handback + packet},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		demandID := func(name string, sha handoff.Value) {
			if sha.Stated() && !handoff.IsCommitID(sha.Text) {
				pass.Report(sha.Node, "%s must be a commit id of 7 to 64 hex digits, not %s; write what git rev-parse prints for it",
					name, prose.Quote(sha.Text))
			}
		}
		demandID("scope_sha", route.ScopeSHA)
		demandID("prior_sha", route.PriorSHA)

		verified, scope := route.EvidenceCommit, route.ScopeSHA.Text
		mayLackCommit := !route.NeedsEvidence() && verified.Text != "HEAD" // one who is blocked may have no commit to name
		if mayLackCommit || verified.Text == handoff.PendingCommit {
			return
		}
		differs := handoff.IsCommitID(scope) && handoff.IsCommitID(verified.Text) && !sameCommit(scope, verified.Text)
		if differs && isWorkClaim(route) {
			pass.Report(verified.Node, "the evidence is about %s, but scope_sha is %s; "+
				"verify the commit that is handed in, and name it in both places", verified.Text, scope)
			return
		}
		demandID(handoff.CommitVerified, verified)
	},
}
