package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestMissingSHA(t *testing.T) {
	pending := swap(evidence, "4f2a9c1", "`pending-dispatcher-commit`")
	ruletest.Run(t, missingSHA,
		c{Text: "¶" + claiming + body + evidence, Says: []string{"pending-dispatcher-commit"}},
		c{Text: claiming + "«scope_sha»:\n" + body + evidence},
		c{Text: approving + "close_type: story\nscope_sha: «\"\"»\n" + body + evidence},
		c{Text: claiming + "close_type: story\nscope_sha:\n" + body + pending},
		c{Text: approving + body + evidence},
		c{Text: swap(claiming, "backend", "planner") + body + evidence},
		c{Text: claiming + "scope_sha: HEAD\n" + body + evidence},
	)
}

func TestStoppedWorkNamesACommit(t *testing.T) {
	ruletest.Run(t, missingSHA,
		c{Text: "¶" + failing + body + "The page was defaced on 20260310.\n"},
		c{Text: "¶" + front("producer: planner", "next_agent: user", "status: escalate_to_user") + request},
		c{Text: "¶" + front("producer: frontend", "next_agent: user", "status: blocked_missing_context") + request},
		c{Text: "¶" + front("producer: auditor", "next_agent: user") + "## Escalation\n\n" + request},
		c{Text: failing + scoped + body + request},
		c{Text: failing + body + evidence},
		c{Text: failing + body + "The work stands at `4f2a9c1`.\n"},
		c{Text: front("producer: finalizer", "next_agent: user") + request},
	)
}
