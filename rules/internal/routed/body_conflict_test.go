package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestBodyConflict(t *testing.T) {
	const earlier = "## Task Assignment\n\n**Agent:** backend\n\n"
	claim := claiming + scoped + body
	ruletest.Run(t, bodyConflict,
		c{Text: claim + "# Handback\n\n¶- Author: planner\n", Says: []string{"producer is backend"}},
		c{Text: claim + "## Handback\n\n¶From: `auditor`\n"},
		c{Text: claim + "¶# Frontend Handback\n"},
		c{Text: claim + "¶**Status:** `verified_pass`\n"},
		c{Text: claim + "¶Next agent: planner\n"},
		c{Text: claim + "# Backend Handback\n\n**Agent:** Backend\n**Status:** Complete\n\n## Last turn\n\n**Agent:** planner\n"},
		c{Text: claim + "From: user reports\n\nNext, the frontend will need a flag.\n"},
		c{Text: claim + earlier + "## Next steps\n\n- frontend tests are next\n"},
		c{Text: swap(approval, evidence, "¶**Close Type:** EPIC-CLOSE\n")},
		c{Text: approval + "¶## Next Step For frontend\n\nDraw the page.\n"},
		c{Text: approval + "## Next steps\n\n- **planner:** Assign it\n- **backend:** Then build it\n"},
		c{Text: assigning + body + "**Agent:** backend\n\n" + earlier},
		c{Text: assigning + body + swap(earlier, "**Agent:** backend", "¶**Agent:** frontend")},
		c{Text: front("producer: backend", "next_agent: user", "status: escalate_to_user") + "Next: backend, once you have chosen\n"},
		c{Text: front("producer: validator", "next_agent: auditor") + "**Agent:** backend\n"},
	)
}
