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

func TestDriftInALongHistoryNamesTheChange(t *testing.T) {
	idle := slices.Repeat([]string{"commit --allow-empty -m idle"}, 510)
	git := slices.Concat([]string{"add HANDOFF.md docs", "commit -m handoff"}, idle, []string{"add src", "commit -m rework"})
	long := in("See `«src/export.go»`, `docs/plan.md` and `src/`.\n", git...)
	long.Given.Files = append(long.Given.Files, engine.File{Name: "docs/plan.md", Text: "Plan."})
	ruletest.Run(t, driftedReference, saying(long, `"rework"`))
}

func TestDriftThroughRewrittenHistory(t *testing.T) {
	// The branch "side" has the handoff, and main reworks the cited file.
	forked := func(text string, git ...string) ruletest.Case {
		c := among(text, "lib/tax.py", "old\n", "lib/next.py", "new\n")
		c = then(c, "branch side", "mv -f lib/next.py lib/tax.py", "commit -m rework", "switch side", "add .", "commit -m handoff")
		return then(c, git...)
	}
	ruletest.Run(t, driftedReference,
		saying(forked("See `«lib/tax.py»`.\n", "rebase main"), `"rework"`),
		forked("See `«lib/tax.py»`.\n", "mv -f lib/next.py lib/tax.py", "commit --amend --no-edit"),
		forked("See `lib/tax.py`.\n", "commit --amend -m reworded"),
		writing("See `src/export.go`.\n", "add .", "commit --amend --no-edit"),
	)
}
