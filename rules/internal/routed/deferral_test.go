package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestADeferralQuotesARefusal(t *testing.T) {
	deferring := func(mark, quote string) c {
		return c{Text: swap(handback, evidenceCommands, mark+"- **Commands run:** "+deferral+`: "`+quote+"\"\n")}
	}
	ruletest.Run(t, incompleteEvidence,
		deferring("¶", "2 failed, 39 passed"),
		deferring("¶", "--- FAIL: TestQueue: connection refused"),
		deferring("¶", "AssertionError: the key is missing"),
		deferring("¶", "it takes too long"),
		deferring("", "Permission to use Bash has been denied"),
		deferring("", "sh: make: command not found"),
		deferring("", "exec failed: operation not permitted"),
		deferring("", "the input device is not a TTY"),
	)
}
