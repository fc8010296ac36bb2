package content

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var missingOwner = &engine.Rule{
	Code:       "missing_owner",
	Summary:    "The handoff names who answers for the work",
	Tags:       []string{tag.Content},
	Severity:   engine.Warning,
	StrictOnly: true,
	Why:        "Work without an owner waits, and the receiver has nobody to ask. Most handoffs name none, so the rule is off by default.",
	Example:    engine.Example{Bad: sample.State + sample.Next, Good: sample.Title + "Owner: Billing team\n\n" + sample.Next},
	Check: func(pass *engine.Pass) {
		if !pass.Handoff.Owner.Stated() && !shared.UnknownLanguage.Of(pass) {
			pass.Report(nil, "there is no owner; add one that names a person, team or agent")
		}
	},
}
