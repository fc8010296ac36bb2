package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestLostContext(t *testing.T) {
	var texts []string
	for _, steps := range []string{
		"¶1. Build the layout we talked about.", "¶1. Work through my remaining todos.", "¶1. Use the query from our conversation.",
		"¶1. Setze die Variante um, die wir besprochen haben.", "¶1. 采用我们讨论的第二个方案。",
		"¶1. Apply `/tmp/retry.patch`.\n2. Read /tmp/retry.patch again.", `¶1. Read %TEMP%\notes.txt first.`,
		"1. Call finance.\n¶2. The list is in ${TMPDIR}/ids.csv.", "¶1. `/tmp/plan.md` を読む。", "¶1. Run `sh /tmp/mend.sh`.",

		"1. Move the queue to Postgres, as we discussed.", "1. Build the layout we discussed: two columns.",
		"1. Build the layout we discussed\n   - two columns", "1. Apply the policy we agreed on in docs/retry.md.", "1. Work through my to-do list below.",
		"1. Persist the to-do list of the home screen.", `1. Rename the tab to "My to-do list".`,
		"1. Write the totals to /tmp/totals.csv.\n2. Read /tmp/totals.csv.", "1. Run `make dump > /tmp/d.sql`, then load /tmp/d.sql.",
		"1. Delete /tmp/replay.", "1. Read /tmp/ids.csv if it exists.", "1. Read build/tmp/ids.csv.", "1. Use /tmp/ for downloads.",
	} {
		texts = append(texts, "## Next steps\n\n"+steps+"\n")
	}
	texts = append(texts, "## Current state\n\nThe layout we discussed is built; see /tmp/shot.png.\n")
	ruletest.Run(t, lostContext, markdown(texts...)...)
}

func TestANeededTemporaryIsNoLocalPathToo(t *testing.T) {
	ruletest.Run(t, localPath, markdown("## Next steps\n\n1. Apply /tmp/retry.patch.\n")...)
}
