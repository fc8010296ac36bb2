package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestHedgedClaim(t *testing.T) {
	ruletest.Run(t, hedgedClaim,
		c{Text: handback + "It «Should work»; I «will test later».\n"},
		c{Text: approving + body + "- «Trusting the implementer» on the migration.\n"},
		c{Text: swap(handback, "Exports go", "Exports «should work»")},
		c{Text: approving + body + "I reran it, not trusting the implementer. The claim \"should work\" was right.\n\n> should work\n\n`should work`\n"},
		c{Text: rejecting + body + "The retry test should pass, but fails.\n"},
		c{Text: handback + swap(packet, "A retry must", "It should work offline, and must")},
		c{Text: failing + body + "With docker it should work.\n"},
		c{Text: handback + "The load test was not run: there is no database here.\n"},
	)
}
