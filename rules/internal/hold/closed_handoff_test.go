package hold

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestClosedHandoff(t *testing.T) {
	ruletest.Run(t, closedHandoff,
		ruletest.Case{Text: goal + "¶Status: complete\n"},
		ruletest.Case{Text: goal + "Status: in progress\n\n" + sample.Next},
		ruletest.Case{
			File: "handoff-2026-03-09-exports.md",
			Text: "---\ntype: handoff\ncreated: 2026-03-09 14:00\n¶status: superseded\nsuperseded_by: handoff-2026-03-10-queue.md\n---\n",
			Says: []string{"handoff-2026-03-10-queue.md"},
		},
	)
}
