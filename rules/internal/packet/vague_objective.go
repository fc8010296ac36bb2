package packet

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var vagueObjective = &engine.Rule{
	Code:     "vague_objective",
	Summary:  "A stranger could tell from the objective what is wanted",
	Tags:     []string{tag.Objective},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectPacket},
	Why: `"Finish the task" means something only to whoever had the task. An objective is vague when none of
its words names a thing: it would fit any work at all.`,
	Example: engine.Example{
		File: file,
		Bad:  "objective: Finish the remaining work\n" + completed + next + context + risks + token,
		Good: valid,
	},
	Check: func(pass *engine.Pass) {
		objective := pass.Handoff.Objective
		words := prose.Words(objective.Text)
		// A blank or a filler is another kind of fault.
		if len(words) == 0 || len(words) > 30 || !objective.IsText() && len(words) <= 2 {
			return
		}
		if !slices.ContainsFunc(words, func(word string) bool { return !fitsAnyWork.In(word) }) {
			pass.Report(objective.Node, "the objective %s would fit any work; name what is to change, and the result that is wanted",
				prose.Quote(objective.Text))
		}
	},
}

var fitsAnyWork = prose.Named("vague.objective_word")
