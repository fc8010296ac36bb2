package repository

import (
	"path"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var missingPath = &engine.Rule{
	Code:    "missing_path",
	Summary: "A cited file is there",
	Tags:    []string{tag.Repository},
	Needs:   engine.NeedsRepository,
	Why: `The receiver goes looking for a file that was moved, removed or never committed. This is an error in a declared
reference, and a warning in prose. Files to be created or said to be gone, ignored files, build output,
examples, globs and other repositories are not reported.`,
	Example: engine.Example{
		Bad:   sample.State + "The totals are computed in src/totals.go.\n\n" + sample.Next,
		Good:  sample.State + "The totals are computed in " + source + ".\n\n" + sample.Next,
		Given: engine.Given{Files: sourceFile, Git: []string{"add .", "commit -m export"}},
	},
	Check: func(pass *engine.Pass) {
		for claim := range claims(pass, handoff.PathCitation, handoff.Failed) {
			if claim.State != repo.Missing || isPastMention(pass, claim) {
				continue
			}
			advice := whereItWent(pass, claim.Text)
			pass.Emit(engine.Diagnostic{
				Node:    claim.Node,
				Guess:   !claim.Declared,
				Message: prose.Quote(claim.Text) + " is not in the repository; " + advice,
			})
		}
		reportDeletedPlans(pass)
	},
}

// reportDeletedPlans reports a file that a step may have meant to make, but that was there when the handoff was written.
func reportDeletedPlans(pass *engine.Pass) {
	found := filesByCitation(pass)
	for _, citation := range pass.Document.Citations() {
		if !citation.Planned || found[citation.Text] != "" || pass.Repository.Exists(citation.Text) || isHistory(pass) {
			continue
		}
		commit, err := writtenAt(pass)
		if pass.Fail(err) || commit == "" {
			return
		}
		state, err := pass.Repository.State(citation.Text)
		if err != nil || state != repo.Missing {
			continue
		}
		if then, err := pass.Repository.ContentID(commit, citation.Text); !pass.Fail(err) && then != "" {
			message := prose.Quote(citation.Text) + " was there when the handoff was written, and is gone; " + whereItWent(pass, citation.Text)
			pass.Emit(engine.Diagnostic{Node: citation.Node, Guess: true, Message: message})
		}
	}
}

// whereItWent gives advice. The path is missing whatever the history says, so where git cannot answer, the advice is only vaguer.
func whereItWent(pass *engine.Pass, name string) string {
	own := pass.Verification.Path
	for _, candidate := range [...]string{name, path.Join(path.Dir(own), name)} {
		if spelt := pass.Repository.Spelling(candidate); spelt != candidate {
			return "git spells it " + spelt
		}
		if renamed, err := pass.Repository.RenamedTo(candidate, own); err == nil && renamed != "" {
			return "it was renamed, so cite " + renamed
		}
	}
	namesakes, err := pass.Repository.EndingIn(path.Base(name))
	if err == nil && len(namesakes) == 1 && pass.Repository.Exists(namesakes[0]) {
		return "did you mean " + namesakes[0] + "?"
	}
	return "correct the path, or say that the file is gone or still to be made"
}
