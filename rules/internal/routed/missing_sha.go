package routed

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var missingSHA = &engine.Rule{
	Code:     "missing_sha",
	Summary:  "A close or a request for review names its commit",
	Tags:     []string{tag.Commit},
	Dialects: onlyRouted,
	Why: `The auditor reviews one commit, and a close records one. An implementer that cannot commit leaves
scope_sha empty, and writes pending-dispatcher-commit as the commit in its evidence. One who is blocked, or escalates,
gets a warning for naming no commit anywhere, as whoever takes over must know where the work stands.`,
	Example: engine.Example{Bad: claiming + body + evidence + packet, Good: handback + packet},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		if route.ScopeSHA.Stated() || route.EvidenceCommit.Text == handoff.PendingCommit {
			return
		}
		closes := route.Close.Text
		switch {
		case closes == handoff.CloseStory || closes == handoff.CloseEpic:
			pass.Report(slot(pass, "scope_sha"), "close_type: %s needs a scope_sha; write the id of the commit that closes the %[1]s", closes)
		case isWorkClaim(route):
			pass.Report(slot(pass, "scope_sha"), "ready_for_review needs a scope_sha; "+
				"write the id of the commit to review, or %s as the evidence's commit if the dispatcher is to make it",
				handoff.PendingCommit)
		case stopsWork(pass, route) && !namesCommit(pass, route):
			warner(pass)(slot(pass, "scope_sha"),
				"the work stops here, but no commit says where; write the id of the commit that is checked out as scope_sha")
		}
	},
}

// stopsWork reports an agent that is blocked or escalates, by its status or by its body alone.
func stopsWork(pass *engine.Pass, route *handoff.Route) bool {
	if producerPlays(route, handoff.User) || !route.Protocol.Knows(route.Move()) || refusalOf(route) != nil {
		return false
	}
	return isStuck(route) || route.Next.Text == handoff.User && route.Signals(pass.File).Escalates
}

// namesCommit looks at the evidence and the rest of the body. There an id must have both a digit
// and a letter, so that neither "20260310" nor "defaced" is one.
func namesCommit(pass *engine.Pass, route *handoff.Route) bool {
	if handoff.IsCommitID(route.EvidenceCommit.Text) {
		return true
	}
	body := pass.File.Text[pass.File.Frontmatter.Range.End:]
	endsWord := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }
	return slices.ContainsFunc(strings.FieldsFunc(body, endsWord), func(word string) bool {
		return handoff.IsCommitID(word) && strings.ContainsFunc(word, unicode.IsDigit) && strings.ContainsFunc(word, unicode.IsLetter)
	})
}
