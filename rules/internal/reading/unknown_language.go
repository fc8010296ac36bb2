package reading

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var unknownLanguage = &engine.Rule{
	Code:     "unknown_language",
	Summary:  "The handoff is in a language that the rules know, or has labels in one",
	Tags:     []string{tag.Content},
	Severity: engine.Note,
	Dialects: []handoff.Dialect{handoff.DialectFreeform},
	Why: `The rules find the goal, the state and the steps by their words. In another language they can find none of them,
so they claim nothing missing, and this note says that the file was not understood. Secrets, paths and conflict markers are still checked.
Headings in a known language are enough, and "vocabulary" or "languages" in the configuration adds a team's own.`,
	Example: engine.Example{
		Bad:  "# Eksport faktur\n\n## Następne kroki\n\n1. Powtórzyć wczorajszy eksport, porównać sumy, usunąć starą kolejkę.\n",
		Good: "# Eksport faktur\n\n## Next steps\n\n1. Powtórzyć wczorajszy eksport, porównać sumy, usunąć starą kolejkę.\n",
	},
	Check: func(pass *engine.Pass) {
		if shared.UnknownLanguage.Of(pass) {
			pass.Report(nil, "this seems to be in a language that handofflint does not know, so its goal, state and steps were not checked; "+
				"use English headings, or list yours under \"vocabulary\" in the configuration")
		}
	},
}
