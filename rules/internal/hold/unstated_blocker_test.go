package hold

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnstatedBlocker(t *testing.T) {
	ruletest.Run(t, unstatedBlocker,
		ruletest.Case{Text: "¶" + goal + "Status: blocked\n"},
		ruletest.Case{Text: goal + "Status: blocked\n\nBlockers: The queue is not provisioned\n"},
		ruletest.Case{File: "handoff.yaml", Text: "resume_token: invoice-queue-02\nunresolved: «[]»\n"},
		ruletest.Case{File: "handoff.yaml", Text: "resume_token: invoice-queue-02\nunresolved: [None]\n"},
	)
}
