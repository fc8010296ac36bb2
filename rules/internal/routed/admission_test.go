package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestAnAdmissionThatNothingWasRun(t *testing.T) {
	linted := swap(approval, "make test", "make lint")
	ruletest.Run(t, hedgedClaim,
		c{Text: approval + "The diff reads well, and I «didn't run any tests».\n"},
		c{Text: approval + "- The diff reads well.\n  The «tests were not run».\n"},
		c{Text: approval + "Approved «without running the test suite».\n"},
		c{Text: swap(approval, "concerns:** none", "concerns:** I «skipped the tests»")},
		c{Text: approval + "I «never ran `make test`».\n"},
		c{Text: approval + "I never ran `make load`.\n"},
		c{Text: linted + "«Nothing was tested».\n"},
		c{Text: handback + "I have «not run the tests».\n"},
		c{Text: linted + "I did not run the tests, because only the manual changed.\n"},
		c{Text: swap(approval, "`make test`", "none: not run, because only the manual changed") + "No tests were run.\n"},
		c{Text: approval + "I did not run the tests that need a database. The load tests were not run. There are 2 skipped tests.\n"},
		c{Text: approval + "The implementer did not run the tests, so I did. No tests were skipped.\n"},
		c{Text: rejecting + body + evidence + "I did not run the tests.\n"},
	)
}
