package hold

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnstatedNextStep(t *testing.T) {
	ruletest.Run(t, unstatedNextStep,
		ruletest.Case{Text: "¶" + goal},
		ruletest.Case{Text: "¶Το ταμείο μετράει κέρματα.\n", Says: []string{"read the handoff yourself"}},
		ruletest.Case{Text: goal + "Status: complete\n"},
	)
}
