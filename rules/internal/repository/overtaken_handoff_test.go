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
		saying(thenTheFileCame("## Next steps\n\n¶1. Export it (done when: `src/export.go` exists).\n"), "every step is done"),
		thenTheFileCame("## Next steps\n\n1. Ask finance.\n2. Create `src/export.go`.\n"),
		thenTheFileCame("## Next steps\n\n1. Export it (done when: `src/export.go` exists).\n2. Ask finance.\n"),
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

func TestHistoryIsNotFaultedForACommitThatItMentions(t *testing.T) {
	const mention, steps = "Fixed in commit 1a2b3c4.\n\n", "## Next steps\n\n1. Create `src/export.go`.\n"
	const declared = "---\ncommit: «5d6e7f8»\n---\n"
	archived := func(text string) ruletest.Case {
		uncommitted := in(text, "add src", "commit -m work")
		uncommitted.File = "archive/HANDOFF.md"
		return uncommitted
	}
	ruletest.Run(t, unknownCommit, archived(mention+steps), archived(declared+mention+steps))
	ruletest.Run(t, unverifiable,
		in(mention+steps, "add HANDOFF.md", "commit -m handoff", "add src", "commit -m work"),
		in("Status: complete\n\n"+mention, "add .", "commit -m work"),
		in(declared+"Status: complete\n\n"+mention, "add .", "commit -m work"),
	)
	// One that is closed as it is being written should still be true.
	ruletest.Run(t, unknownCommit, in("Status: complete\n\nFixed in commit «1a2b3c4».\n", "add src", "commit -m work"))
}
