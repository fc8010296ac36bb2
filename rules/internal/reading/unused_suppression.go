package reading

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unusedSuppression = &engine.Rule{
	Code:     "unused_suppression",
	Summary:  "A suppression comment names a rule, gives a reason, and is still needed",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Why: `A comment that outlives its finding hides the next one. One without a reason cannot be
judged by whoever finds it later.`,
	Example: engine.Example{
		Bad:  sample.Title + "<!-- handofflint-disable-next-line missing_owner: named on Monday -->\nOwner: Billing team\n\n" + sample.Next,
		Good: sample.Title + "Owner: Billing team\n\n" + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		for _, comment := range pass.Suppressions() {
			switch {
			case comment.Problem != "":
				pass.Report(comment.Node, "this comment %s", comment.Problem)
			case comment.Reason == "":
				pass.Report(comment.Node, "this comment gives no reason; write %q", comment.Code+": why")
			}
		}
	},
}
