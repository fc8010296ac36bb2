package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestDriftedReference(t *testing.T) {
	otherHandoff := in("See `docs/handoffs/old.md`.\n", "add HANDOFF.md", "commit -m handoff", "add .", "commit -m more")
	otherHandoff.Given.Files = []engine.File{{Name: "docs/handoffs/old.md", Text: "Old."}}
	ruletest.Run(t, driftedReference, otherHandoff,
		saying(writing("Commit: "+firstCommit+"\n\nSee `«src/export.go»`.\n"), `"export"`),
		writing("Commit: "+firstCommit+"\n\nSee `src/export.go`.\n", "add .", "commit -m handoff"),
		writing("See `src/export.go`.\n"),
		writing("See `src/export.go`.\n", "add .", "commit -m handoff", "commit --allow-empty -m unrelated"),
		in("See `«src/export.go»`.\n", "commit --allow-empty -m start", "switch -c side", "add src", "commit -m side",
			"switch main", "add .", "commit -m handoff", "merge --no-edit side"),
	)
}
