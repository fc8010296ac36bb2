package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var lineOutOfRange = &engine.Rule{
	Code:     "line_out_of_range",
	Summary:  "A cited line is inside its file",
	Tags:     []string{tag.Repository},
	Severity: engine.Warning,
	Needs:    engine.NeedsRepository,
	Why:      "A line past the end shows that the file has changed, or that the number was guessed. It is never renumbered for you: only the writer knows what was meant.",
	Example: engine.Example{
		Bad: sample.State + "See " + source + ":900.\n\n" + sample.Next, Good: sample.State + "See " + source + ":1.\n\n" + sample.Next,
		Given: engine.Given{Files: sourceFile, Git: []string{"add .", "commit -m export"}},
	},
	Check: func(pass *engine.Pass) {
		for claim := range claims(pass, handoff.PathCitation, handoff.Failed) {
			if claim.State != repo.Missing && !isHistory(pass) {
				length := prose.Count(claim.Lines, "line")
				pass.Report(claim.Node, "%s has %s, so there is no line %d; cite the right line, or the name of what is there",
					claim.Target, length, claim.Line)
			}
		}
	},
}
