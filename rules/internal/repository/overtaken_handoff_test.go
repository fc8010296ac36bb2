package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestOvertakenHandoff(t *testing.T) {
	thenTheFileCame := func(text string) ruletest.Case {
		return in(text, "add HANDOFF.md", "commit -m handoff", "add src", "commit -m work")
	}
	ruletest.Run(t, overtakenHandoff,
		saying(thenTheFileCame("## Next steps\n\n¶1. Create `src/export.go`.\n"), `which adds "src/export.go"`),
		saying(thenTheFileCame("## Next steps\n\n1. Ask finance.\n¶2. Create `src/export.go`.\n"), "step 2 looks done"),
		thenTheFileCame("## Next steps\n\n1. Create `src/import.go`.\n"),
		thenTheFileCame("Status: complete\n\n## Next steps\n\n1. Create `src/export.go`.\n"),
	)
}

func TestAnOvertakenHandoffIsNotFaultedForWhatHasChanged(t *testing.T) {
	const state = "Branch: queue\n\nThe totals are in `src/totals.go` and `src/export.go:90`.\n\n"
	overtaken := in(state+"## Next steps\n\n1. Create `src/export.go`.\n", "add HANDOFF.md", "commit -m handoff", "add src", "commit -m work")
	for _, rule := range []*engine.Rule{missingPath, lineOutOfRange, driftedReference, branchMismatch} {
		ruletest.Run(t, rule, overtaken)
	}
}
