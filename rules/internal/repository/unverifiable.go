package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unverifiable = &engine.Rule{
	Code:     "unverifiable",
	Summary:  "Every claim could be checked",
	Severity: engine.Note,
	Why: `Without git, outside a repository or in a shallow clone, a claim neither holds nor fails. This note says what --verify
could not check and why, so that silence is not taken for proof. It also tells when a routed handoff's tracker comments were not given.`,
	Example: engine.Example{
		Bad: sample.State + "Fixed in commit 1a2b3c4.\n\n" + sample.Next, Good: sample.State + sample.Next,
		Given: engine.Given{Git: []string{"add .", "commit -m squashed"}},
	},
	Check: func(pass *engine.Pass) {
		if route := pass.Handoff.Route; route != nil && route.TrackerMode && pass.TrackerComments == nil {
			pass.Report(route.TrackerIssue.Node, "the tracker evidence could not be checked: cannot read the leased issue; pass its comments with --tracker-comments")
		}
		verification := pass.Verification
		if verification == nil {
			return
		}
		if verification.Unavailable != "" {
			pass.Report(nil, "the claims about the repository could not be checked: %s", verification.Unavailable)
			return
		}
		for _, claim := range verification.Claims {
			if claim.Outcome == engine.Unchecked {
				pass.Report(claim.Node, "the %s %s could not be checked: %s", claim.Kind, prose.Quote(claim.Text), claim.Reason)
			}
		}
		if pass.Repository.Shallow() && verification.State == repo.Committed && len(citedFiles(pass)) > 0 {
			// The oldest commit of a shallow clone seems to have written every file.
			if last, err := pass.Repository.LastChange(verification.Path); !pass.Fail(err) && len(last.Parents) == 0 {
				pass.Report(nil, "drift could not be checked: this is a shallow clone that ends after the handoff was written; fetch the whole history")
			}
		}
	},
}
