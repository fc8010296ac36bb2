package routed

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
)

const billingClaim = claiming + "scope_sha: " + billingCommit + "\n" + body +
	evidenceHead + evidenceCommands + evidenceOutput + evidenceCommitIs + billingCommit + "\n" + evidenceTail

var scopeViolation = &engine.Rule{
	Code:     "scope_violation",
	Summary:  "An implementer's commits stay within the work packet's scope",
	Tags:     []string{tag.Repository},
	Dialects: onlyRouted,
	Needs:    engine.NeedsRepository,
	Why: `The commits prior_sha..scope_sha, or scope_sha alone, may touch only the files in scope and the handoff. An entry is
a file, a folder or a glob whose * crosses folders. Where both lists match a file the narrower entry decides,
and a tie is out of bounds.`,
	Example: engine.Example{
		Given: engine.Given{Files: exampleFiles, Git: exampleHistory},
		Bad:   billingClaim + packet,
		Good:  billingClaim + packetHead + "- **Files in scope:** export/, billing/\n" + packetBounds + packetContext + packetTail,
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		if !route.FromImplementer() {
			return
		}
		block := route.WorkPacket
		// Leaving the packet out of the handback does not lift its bounds.
		before := previousRoute(pass)
		if block == nil && before != nil && before.Next.Text == route.Producer.Text {
			block = before.WorkPacket
		}
		if !block.Get(handoff.FilesInScope).Stated() {
			return
		}
		commits, err := handedIn(pass, route)
		if pass.Fail(err) {
			return
		}
		scope, bounds := patternsOf(block.Get(handoff.FilesInScope).Text), patternsOf(block.Get(handoff.FilesOutOfBounds).Text)
		strays := slices.DeleteFunc(changedFiles(pass, commits),
			func(file string) bool { return narrowness(scope, file) > narrowness(bounds, file) })
		if len(strays) > 0 {
			pass.Report(route.ScopeSHA.Node, "the commits touch %s, outside the work packet's scope; "+
				"take those changes out of the commits, or ask the planner for a wider scope", some(strays))
		}
	},
}

func handedIn(pass *engine.Pass, route *handoff.Route) ([]repo.Commit, error) {
	scope, prior := resolve(pass, route.ScopeSHA), resolve(pass, route.PriorSHA)
	if scope == "" {
		return nil, nil
	}
	if prior != "" {
		// From a commit that a rebase left behind, the range would take in others' work.
		if leadsUp, err := pass.Repository.Contains(prior, scope); err != nil {
			return nil, err
		} else if leadsUp {
			return pass.Repository.Between(scope, prior)
		}
	}
	return pass.Repository.Recent(scope, 1)
}
