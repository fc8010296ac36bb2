package repository

import (
	"strconv"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var driftedReference = &engine.Rule{
	Code:     "drifted_reference",
	Summary:  "No cited file has changed since the handoff",
	Tags:     []string{tag.Repository, tag.Drift},
	Severity: engine.Warning,
	Needs:    engine.NeedsRepository,
	Why: `What the handoff says of a file may have stopped being true. The starting point is the later of the commit that it states
and the commit that last changed it. Commits to other files, or to other handoffs, are no drift, and file times are never used.`,
	Example: engine.Example{
		Bad: sample.State + "The totals are computed in " + source + ".\n\n" + sample.Next, Good: sample.State + sample.Next,
		Given: engine.Given{Files: sourceFile, Git: []string{"add HANDOFF.md", "commit -m handoff", "add src", "commit -m rework"}},
	},
	Check: func(pass *engine.Pass) {
		files := citedFiles(pass)
		if len(files) == 0 {
			return
		}
		commits, err := commitsSince(pass)
		if pass.Fail(err) {
			return
		}
		changes := make(map[string][]*repo.Commit, len(files))
		for _, file := range files {
			changes[file.Target] = nil
		}
		for i := range commits {
			for _, name := range commits[i].Files {
				if earlier, cited := changes[name]; cited {
					changes[name] = append(earlier, &commits[i])
				}
			}
		}
		for _, file := range files {
			if later := changes[file.Target]; len(later) > 0 && !pass.IsHandoff(file.Target) {
				pass.Report(file.Node, "%s changed after the handoff, in %s; read those changes, and update the handoff", file.Target, describe(later))
			}
		}
	},
}

// commitsSince returns the commits after the handoff's starting point, or none if it has no such point.
func commitsSince(pass *engine.Pass) ([]repo.Commit, error) {
	repository := pass.Repository
	var starts []string
	for claim := range claims(pass, handoff.CommitCitation, engine.Held) {
		if !claim.Declared {
			continue
		}
		if behind, err := repository.Contains(claim.Target, repository.Head()); err != nil {
			return nil, err
		} else if behind {
			starts = append(starts, claim.Target)
		}
	}
	// A handoff that is being rewritten speaks of today's code, unless it states a commit.
	if pass.Verification.State == repo.Committed || len(starts) > 0 {
		last, err := repository.LastChange(pass.Verification.Path)
		if err != nil {
			return nil, err
		} else if last.ID != "" {
			starts = append(starts, last.ID)
		}
	}
	if len(starts) == 0 {
		return nil, nil
	}
	return repository.Between(repository.Head(), starts...)
}

func describe(commits []*repo.Commit) string {
	const named = 3
	var parts []string
	for _, commit := range commits[:min(len(commits), named)] {
		parts = append(parts, short(commit.ID)+" "+prose.Quote(secret.Redact(commit.Subject)))
	}
	if len(commits) > named {
		parts = append(parts, strconv.Itoa(len(commits)-named)+" more")
	}
	return prose.List(parts, "and")
}
