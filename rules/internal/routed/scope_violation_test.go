package routed

import (
	"slices"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestScopeViolation(t *testing.T) {
	claim := func(scope string) string { return billingClaim + swap(packet, "export/\n", scope+"\n") }
	// The same commands give the same ids, so a trial run tells the third commit's.
	folder := t.TempDir()
	docs := engine.File{Name: "docs/queue.md", Text: "# Queue\n"}
	three := engine.Given{Files: append([]engine.File{docs}, exampleFiles...), Git: slices.Concat(exampleHistory, []string{"add docs", "commit -m docs"})}
	ruletest.Write(t, folder, three.Files...)
	tip := ruletest.Git(t, folder, slices.Concat([]string{"init -q -b main"}, three.Git, []string{"rev-parse HEAD"})...)
	documenting := swap(claim("docs"), billingCommit, tip)

	lost := inRepository()
	lost.Previous = assignment
	ruletest.Run(t, scopeViolation,
		c{Text: marked(claim("export/"), billingCommit), Given: inRepository(), Says: []string{"billing/tax.go"}},
		c{Text: claim("*.go"), Given: inRepository()},
		c{Text: swap(marked(claim("billing"), billingCommit), "export/schema.sql", "billing/tax.go"), Given: inRepository()},
		c{Text: swap(claim("export/"), "producer: backend", "producer: planner"), Given: inRepository()},
		c{Text: marked(billingClaim, billingCommit), Given: lost},
		c{Text: documenting, Given: three},
		c{Text: swap(marked(documenting, tip), "status:", "prior_sha: "+exportCommit+"\nstatus:"), Given: three, Says: []string{"touch billing/tax.go, outside"}},
	)
}
