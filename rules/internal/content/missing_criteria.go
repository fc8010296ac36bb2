package content

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var missingCriteria = &engine.Rule{
	Code:       "missing_criteria",
	Summary:    "The handoff says when the work is done",
	Tags:       []string{tag.Content},
	Severity:   engine.Warning,
	StrictOnly: true,
	Why:        "Without criteria the receiver stops too early, or never. Most handoffs have none, so the rule is off by default.",
	Example: engine.Example{
		Bad:  sample.State + sample.Next,
		Good: sample.State + sample.Next + "\n## Done when\n\n- [ ] The totals of both exports match.\n",
	},
	Check: func(pass *engine.Pass) {
		if len(pass.Handoff.Criteria) == 0 && !shared.UnknownLanguage.Of(pass) {
			pass.Report(nil, "there are no done criteria; add a \"Done when\" list of what must hold at the end")
		}
	},
}
