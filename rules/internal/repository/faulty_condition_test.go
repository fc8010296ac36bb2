package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestFaultyCondition(t *testing.T) {
	until := func(mark, condition string) ruletest.Case {
		text := "## Next steps\n\n" + mark + "1. Round the tax (done when: " + condition + ").\n2. Ask finance.\n"
		return among(text, "lib/tax.py", "def look_up(): pass\n", ".gitignore", "dist/\n")
	}
	closed := until("", "`lib/tax.py` exists")
	closed.Text = "Status: complete\n\n" + closed.Text
	ruletest.Run(t, faultyCondition,
		saying(until("¶", "`lib/tax.py` contains `look_up`"), "held already"),
		until("¶", "`lib/never.py` is gone"),
		then(until("¶", "`lib/tax.py` exists"), "add .", "commit -m handoff"),
		saying(until("¶", "`dist/tax.js` exists"), "git ignores"),
		saying(until("¶", "`../tax.py` exists"), "leads out"),
		saying(until("¶", "`lib/*.py` is gone"), "pattern"),

		until("", "`lib/tax.py` contains `round_cents`"),
		until("", "finance agrees"),
		then(until("", "`lib/tax.py` is gone"), "add .", "commit -m handoff", "rm lib/tax.py", "commit -m drop"),
		closed,
	)
}

func TestAConditionCitesNothing(t *testing.T) {
	for _, rule := range []*engine.Rule{missingPath, missingSymbol, unexpectedPath} {
		ruletest.Run(t, rule, among(`## Next steps

- [x] Drop the old rates (done when: ./lib/rates.py is gone)
- [x] Start the tax (done when: lib/tax.py exists)
- [ ] Check the cents. Done when `+"`./lib/cents.py` exists and `lib/tax.py` contains `lib/round.py`"+`.
- [ ] Look again
  - Done when: `+"`lib/tax.py` contains `round_cents()`\n", "lib/tax.py", "pass\n"))
	}
}

func TestWhatADoneStepChangedIsNoDrift(t *testing.T) {
	const text = "The rates are in `lib/tax.py`.\n\n## Next steps\n\n1. Round it (done when: `lib/tax.py` contains `round`).\n2. Ask finance.\n"
	c := among(text, "lib/tax.py", "pass\n", "lib/next.py", "round\n")
	ruletest.Run(t, driftedReference, then(c, "add .", "commit -m handoff", "mv -f lib/next.py lib/tax.py", "commit -m wip"))
}
