package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestBackdatedHandoff(t *testing.T) {
	const stated = "Commit: " + firstCommit + "\n"
	ruletest.Run(t, backdatedHandoff,
		saying(writing(stated+"¶Date: 2026-01-15\n"), firstCommit, "2026-03-10"),
		writing(stated+"¶Updated: 2026-03-08T08:30:00Z\n", "add .", "commit -m handoff"),

		writing(stated+"Updated: 2026-03-10T00:00:00Z\n"),
		writing(stated+"Date: 2026-03-09\n"),
		writing(stated+"Created: 2026-01-15\n"),
		writing("Date: 2026-01-15\n\nLater fixed in commit "+firstCommit+".\n"),
	)
}
