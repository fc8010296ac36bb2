package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// markdown makes a case of each text.
func markdown(texts ...string) []ruletest.Case {
	cases := make([]ruletest.Case, len(texts))
	for i, text := range texts {
		cases[i].Text = text
	}
	return cases
}

func TestNothingIsMissingInAnUnknownLanguage(t *testing.T) {
	const swedish = "Kassan räknar mynten, men sedlarna måste fortfarande räknas för hand.\n"
	for _, rule := range []*engine.Rule{missingNextStep, missingObjective, missingOwner, missingCriteria} {
		ruletest.Run(t, rule,
			ruletest.Case{Text: "## Läge\n\n" + swedish, Strict: true},
			ruletest.Case{Text: "¶## Evidence\n\n" + swedish + "\n## Blockers\n\n" + swedish, Strict: true},
		)
	}
}
