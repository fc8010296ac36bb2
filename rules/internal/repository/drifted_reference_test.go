package repository

import (
	"slices"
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

func TestDriftInALongHistoryNamesTheLastChange(t *testing.T) {
	idle := slices.Repeat([]string{"commit --allow-empty -m idle"}, mostWalked)
	git := slices.Concat([]string{"add HANDOFF.md docs", "commit -m handoff"}, idle, []string{"add src", "commit -m rework"})
	long := in("See `«src/export.go»`, `docs/plan.md` and `src/`.\n", git...)
	long.Given.Files = append(long.Given.Files, engine.File{Name: "docs/plan.md", Text: "Plan."})
	ruletest.Run(t, driftedReference, saying(long, "most recently in", `"rework"`))
}
