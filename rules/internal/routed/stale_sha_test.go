package routed

import (
	"slices"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func inRepository(more ...string) engine.Given {
	return engine.Given{Files: exampleFiles, Git: slices.Concat(exampleHistory, more)}
}

func TestStaleSHA(t *testing.T) {
	at := func(sha string) string { return approving + "scope_sha: " + sha + "\n" + body }
	ruletest.Run(t, staleSHA,
		c{Text: at("«" + exportCommit + "»"), Given: inRepository(), Says: []string{"billing/tax.go", billingCommit}},
		c{Text: at(billingCommit), Given: inRepository("add .", "commit -m handoff")},
		c{Text: at("«" + billingCommit + "»"), Given: inRepository("commit --amend -m reworded"), Says: []string{"not in the history"}},
		c{Text: at("4f2a9c1"), Given: inRepository()},
		c{Text: at("HEAD~1"), Given: inRepository()},
	)
}
