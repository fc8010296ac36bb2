package content

import (
	"fmt"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var ambiguousNextStep = &engine.Rule{
	Code:     "ambiguous_next_step",
	Summary:  "It is clear which step comes first",
	Tags:     []string{tag.NextStep},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectFreeform},
	Why: `Where several places may hold the first step, the receiver is told which lines to read, and not where to start.
One line above the first section settles it. This is a note, and a warning under the strict preset.`,
	Example: engine.Example{Bad: sample.Title + rivalLists, Good: sample.Title + "Next step: Round the totals.\n\n" + rivalLists},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		if !h.Unsure || h.Ended() || isEmpty(pass) || shared.UnknownLanguage.Of(pass) {
			return
		}
		var places []string
		for _, passage := range h.Passages {
			place := fmt.Sprint("line ", pass.File.Position(passage.Title.Node.Range.Start).Line)
			if passage.Title.Stated() {
				place += " under " + prose.Quote(passage.Title.Text)
			}
			places = append(places, place)
		}
		pass.Emit(engine.Diagnostic{
			Node:  h.Passages[0].Title.Node,
			Minor: !pass.Strict,
			Message: "it is not clear where to start, perhaps at " + prose.List(places, "or") +
				`; settle it with a line "Next step: …" above the first section`,
		})
	},
}

const rivalLists = "## Highest priority\n\n1. Round the totals.\n\n## Next steps\n\n1. Write the queue consumer.\n\n" +
	"## First thing to do\n\n1. Import the tax rates.\n"
