package repository

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tracker"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unverifiable = &engine.Rule{
	Code:     "unverifiable",
	Summary:  "Every claim could be checked",
	Severity: engine.Note,
	Tags:     []string{tag.Unchecked},
	Why: `Without git, outside a repository or in a shallow or partial clone, a claim neither holds nor fails. This note says what --verify
could not check and why, so that silence is not taken for proof. It also tells when a routed handoff's tracker comments were not given.`,
	Example: engine.Example{
		Bad: sample.State + "Fixed in commit 1a2b3c4.\n\n" + sample.Next, Good: sample.State + sample.Next,
		Given: engine.Given{Git: []string{"add .", "commit -m squashed"}},
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		if route != nil && route.TrackerMode && tracker.Comments.Of(pass) == nil {
			pass.Emit(engine.Diagnostic{
				Node:    route.TrackerIssue.Node,
				Message: "the tracker evidence could not be checked: cannot read the leased issue; pass its comments with --tracker-comments",
				Tags:    []string{tag.Tracker},
			})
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
			if claim.Outcome == handoff.Unchecked && !isPastCommit(pass, claim) {
				pass.Report(claim.Node, "the %s %s could not be checked: %s", claim.Kind, prose.Quote(claim.Text), claim.Reason)
			}
		}
		if !pass.Repository.Shallow() {
			return
		}
		if question, err := beyondShallowHistory(pass); !pass.Fail(err) && question != "" {
			pass.Report(nil, "%s could not be checked: this is a shallow clone with too little history; run git fetch --unshallow", question)
		}
	},
}

// isPastCommit reports a commit that an old handoff only mentions. A shallow clone still says what it lacks.
func isPastCommit(pass *engine.Pass, claim handoff.Claim) bool {
	return claim.Kind == handoff.CommitCitation && !pass.Repository.Shallow() && isPastMention(pass, claim)
}

// beyondShallowHistory names what a shallow clone is too short to answer, or nothing.
func beyondShallowHistory(pass *engine.Pass) (string, error) {
	route := pass.Handoff.Route
	if route != nil {
		if cut, err := workIsCutOff(pass, route); cut || err != nil {
			return "what the stated commits and those after them changed", err
		}
	}
	if pass.Verification.State != repo.Committed || route == nil && len(citedFiles(pass)) == 0 {
		return "", nil
	}
	last, err := pass.Repository.LastChange(pass.Verification.Path)
	if err != nil || !isOldest(last) {
		return "", err
	}
	if route != nil {
		return "the handoff's previous version", nil
	}
	return "drift", nil
}

// workIsCutOff reports whether the clone ends among the commits that a routed handoff hands in, or those that follow.
func workIsCutOff(pass *engine.Pass, route *handoff.Route) (bool, error) {
	repository := pass.Repository
	for claim := range claims(pass, handoff.CommitCitation, handoff.Held) {
		if !claim.Declared {
			continue
		}
		if reached, err := repository.Contains(claim.Target, repository.Head()); !reached {
			return true, err
		}
		commits, err := repository.Between(repository.Head(), claim.Target)
		if err != nil {
			return false, err
		}
		// The work starts after prior_sha. Without one, the stated commit is the work.
		if route.FromImplementer() && !route.PriorSHA.Stated() {
			own, err := repository.Recent(claim.Target, 1)
			if err != nil {
				return false, err
			}
			commits = append(commits, own...)
		}
		if slices.ContainsFunc(commits, isOldest) {
			return true, nil
		}
	}
	return false, nil
}

// isOldest reports whether a shallow clone ends at a commit, which then seems to have written every file.
func isOldest(commit repo.Commit) bool { return len(commit.Parents) == 0 }
