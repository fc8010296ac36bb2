package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unknownCommit = &engine.Rule{
	Code:     "unknown_commit",
	Summary:  "A cited commit exists",
	Tags:     []string{tag.Repository, tag.Commit},
	Severity: engine.Warning,
	Except:   []engine.Exception{{Dialect: handoff.DialectRouted, Severity: engine.Error}},
	Needs:    engine.NeedsRepository,
	Why: `An id that leads nowhere was mistyped or invented. But a squash merge removes honest ids too, so the rule reports only while the
handoff is being written, and in the routed dialect. For another committed handoff, and in a shallow clone, the commit is unverifiable.
An id in the prose of an overtaken or closed handoff is not reported.`,
	Example: engine.Example{
		Bad:   sample.State + "Fixed in commit 1a2b3c4.\n\n" + sample.Next,
		Good:  sample.State + "Fixed in commit " + firstCommit + ".\n\n" + sample.Next,
		Given: engine.Given{Git: []string{"commit --allow-empty -m start"}},
	},
	Check: func(pass *engine.Pass) {
		reported := map[string]bool{}
		for claim := range claims(pass, handoff.CommitCitation, handoff.Failed) {
			if isPastMention(pass, claim) {
				continue
			}
			// A routed handoff states its commit twice by design.
			if !reported[claim.Text] || pass.Handoff.Route == nil {
				pass.Report(claim.Node, "there is no commit %s in this repository; copy the id from git log", claim.Text)
			}
			reported[claim.Text] = true
		}
	},
}
