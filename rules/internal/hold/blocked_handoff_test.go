package hold

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestBlockedHandoff(t *testing.T) {
	const blocker = "## Blockers\n\n¶- The staging queue is not provisioned.\n\n"
	ruletest.Run(t, blockedHandoff,
		ruletest.Case{Text: goal + "Status: blocked\n\n" + blocker + sample.Next},
		ruletest.Case{Text: goal + "¶Status: ⏸ Phase 1 done, waiting for your approval\n\n" + sample.Next},
		ruletest.Case{Text: goal + "## Blockers\n\n¶- We cannot proceed without the queue's password.\n\n" + sample.Next},
		ruletest.Case{
			File: sample.File,
			Text: sample.Head + "¶status: blocked\nnext_action: Ask for a queue\n" + sample.NoInputs + sample.Evidence +
				"blockers:\n  - {description: No queue, owner: Platform}\n" + sample.Criteria,
		},
		ruletest.Case{Text: goal + blocker + sample.Next},

		ruletest.Case{Text: goal + "## Risks / blockers\n\n- The queue is slow.\n\n" + sample.Next},
		ruletest.Case{Text: goal + "Status: no longer on hold\n\n" + sample.Next},
		ruletest.Case{Text: goal + "Status: in progress; the blocked users page is drawn\n\n" + sample.Next},
	)
}
