package repository

import (
	"testing"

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
