package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUncleanTree(t *testing.T) {
	const start = "commit --allow-empty -m start"
	ruletest.Run(t, uncleanTree,
		saying(in("«All changes are committed».\n", start), source),
		in("- «Uncommitted changes: none»\n", start),
		in("«Clean working tree (no uncommitted changes»).\n", start),
		in("«Alles ist committet».\n", "add HANDOFF.md", "commit -m handoff"),

		writing("The working tree is clean.\n"),
		then(among("The working tree is clean.\n", "a.go", "", "docs/handoff-notes.md", ""), "rm --cached docs/handoff-notes.md", "commit -m notes"),
		in("Not everything is committed.\n\nEverything is committed except the export.\n", start),
		in("Make sure that the working tree is clean.\n\n- [ ] Working tree clean\n", start),
		in("Everything is committed.\n", "add HANDOFF.md", "commit -m handoff", "commit --allow-empty -m later"),
		in("Commit: "+firstCommit+"\n\nEverything is committed.\n", start, "commit --allow-empty -m later"),
	)
}
