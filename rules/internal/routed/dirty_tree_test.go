package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestDirtyTree(t *testing.T) {
	ruletest.Run(t, dirtyTree,
		c{File: "docs/handoff/HANDOFF.md", Text: assignment, Given: inRepository()},
		c{Text: "¶" + assignment, Given: inRepository("rm billing/tax.go"), Says: []string{"billing/tax.go"}},
	)
}
