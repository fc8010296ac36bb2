package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnverifiable(t *testing.T) {
	ruletest.Run(t, unverifiable,
		saying(writing("Fixed in commit «1a2b3c4».\n", "add .", "commit -m squashed"), "squash"),
		saying(writing("¶Branch: queue\n", "switch --detach"), "detached"),
		writing("Branch: main\n\nSee `src/export.go`.\n", "switch --detach"),
		ruletest.Case{Text: "Fixed in commit 1a2b3c4.\n"},
	)
}
