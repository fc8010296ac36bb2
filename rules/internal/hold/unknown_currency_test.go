package hold

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnknownCurrency(t *testing.T) {
	const steps = "## Next steps\n\n1. Ask the bank for its fees.\n"
	after := func(text string, commits int) ruletest.Case {
		git := []string{"add HANDOFF.md", "commit -m handoff"}
		for range commits {
			git = append(git, "commit -q --allow-empty -m nothing")
		}
		return ruletest.Case{Text: text, Given: engine.Given{Git: git}}
	}
	inDoubt := func(text string, says ...string) ruletest.Case {
		return ruletest.Case{Text: text, Says: says, Given: unknownCurrency.Example.Given}
	}
	ruletest.Run(t, unknownCurrency,
		inDoubt(goal+"¶"+steps, "step 1 may have been done"),

		inDoubt(goal+"Status: complete\n\n"+steps),
		after(goal+steps, 2),
		ruletest.Case{Text: goal + steps},
	)
}
