package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/manifest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unknownCommand = &engine.Rule{
	Code:     "unknown_command",
	Summary:  "The project has the script or target that a command runs",
	Severity: engine.Warning,
	Tags:     []string{tag.Repository},
	Needs:    engine.NeedsRepository,
	Why: `The receiver's first command fails, or the evidence came from a command that cannot have run. Package scripts, make targets and
just recipes are looked up in the project's manifests, and nothing is run.
Where a manifest may define more than it shows, nothing is reported.`,
	Example: engine.Example{
		Bad:  sample.State + "Run `make replay` to see the totals.\n\n" + sample.Next,
		Good: sample.State + "Run `make totals` to see the totals.\n\n" + sample.Next,
		Given: engine.Given{
			Files: []engine.File{{Name: "Makefile", Text: "totals:\n\tgo run ./totals\n"}},
			Git:   []string{"add .", "commit -m export"},
		},
	},
	Check: func(pass *engine.Pass) {
		project := manifest.NewProject(pass.Repository, largestSource)
		seen := map[manifest.Call]bool{}
		for command := range assertions(pass, handoff.CommandAssertion) {
			for _, call := range manifest.Calls(command.Text) {
				if seen[call] {
					continue
				}
				seen[call] = true
				lacking, err := project.Lacks(call)
				if !pass.Fail(err) && lacking {
					pass.Report(command.Node, "the project has no %s %s; name one that it has, or say that it is still to be added",
						call.Runner.Noun, prose.Quote(call.Name))
				}
			}
		}
	},
}
