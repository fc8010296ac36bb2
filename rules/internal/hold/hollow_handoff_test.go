package hold

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestHollowHandoff(t *testing.T) {
	const recordFile = "handoff-2026-03-09-exports.md"
	const outline = "---\ntype: handoff\nstatus: active\ncreated: 2026-03-09 14:00\n---\n\n# Handoff — Exports\n\n## Current state\n"
	ruletest.Run(t, hollowHandoff,
		ruletest.Case{File: "handoff.json", Text: `¶{"objective": " ", "risks": [null]}`},
		ruletest.Case{File: recordFile, Text: "¶" + outline},
		ruletest.Case{File: recordFile, Text: outline + "\nThe consumer runs.\n"},
	)
}
