package reading

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
)

// ruleError has no Check: the engine reports it for the rule that failed.
var ruleError = &engine.Rule{
	Code:    engine.RuleError,
	Summary: "Every rule ran to its end",
	Tags:    []string{tag.Content},
	Why: `A rule that panics, a script that fails or passes its limit of steps or time, and a rule whose
git query fails have not checked the file, so the file does not pass. The finding takes the place of
that rule's own, and the other rules still run. Mend the rule that the message names, or turn it off.
This rule cannot be turned off.

Bad (a script):

    def check(doc, ctx):
        if doc.handoff.owner.text == "me":  # fails where there is no owner
            ctx.report(doc.handoff.owner, "write your name")

Good:

    def check(doc, ctx):
        if doc.handoff.owner and doc.handoff.owner.text == "me":
            ctx.report(doc.handoff.owner, "write your name")`,
}
