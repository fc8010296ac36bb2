package routed

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

const refusalLead = "- **Environment refusal:**"

var invalidRefusal = &engine.Rule{
	Code:     "invalid_refusal",
	Summary:  "An environment refusal has its exact form",
	Tags:     []string{tag.Content},
	Dialects: onlyRouted,
	Why: `The bullet tells the planner that the machine stopped the work, so that another try would not help. It is written
` + "`" + refusalLead + ` CATEGORY: "text"` + "`" + `, stands at most once, and goes only with blocked_implementation_failure.
The category is permission rule, missing binary or no TTY.`,
	Example: engine.Example{
		Bad:  failing + scoped + body + refusalLead + " docker is not installed\n",
		Good: failing + scoped + body + refusalLead + " missing binary: \"docker: command not found\"\n",
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		categories := []string{"permission rule", "missing binary", "no TTY"}
		for i, refusal := range route.Refusals {
			line := pass.File.Line(refusal.Node.Range.Start)
			category, text, _ := strings.Cut(refusal.Text, ":")
			switch {
			case i > 0:
				pass.Report(refusal.Node, "a handoff has at most one environment refusal; keep the one that stopped the work")
			case route.Status.Text != handoff.ImplementationFailure && !hasUnknownWord(route):
				pass.Report(refusal.Node, "an environment refusal goes only with the status %s; set that, or remove the bullet",
					handoff.ImplementationFailure)
			case !strings.HasPrefix(pass.File.Text[line.Start:line.End], refusalLead):
				pass.Report(refusal.Node, `the dispatcher refuses this spelling; write %s CATEGORY: "text"`, refusalLead)
			case !slices.Contains(categories, category):
				pass.Report(refusal.Node, `a refusal starts with its category, %s, as in: missing binary: "text"`, prose.List(categories, "or"))
			case !isQuoted(strings.TrimSpace(text)):
				pass.Report(refusal.Node, `the refusal's own words follow in double quotes, and nothing after them; write %s: "text"`, category)
			case runWords.In(text) && !refusalWords.In(text):
				warner(pass)(refusal.Node, "this quotes a command that ran, which is no refusal; remove the bullet, and say what failed")
			}
		}
	},
}

func isQuoted(text string) bool {
	return strings.HasPrefix(text, `"`) && strings.HasSuffix(text, `"`) && strings.Trim(text, "\" \t\n") != ""
}
