package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestDeletedSymbol(t *testing.T) {
	after := func(steps, change string) ruletest.Case {
		c := among("## Next steps\n\n"+steps+"\n",
			"lib/tax.py", "MAX_RATE = 1\ndef look_up(): pass\ndef round_cents(): pass\n", "lib/sum.py", "round_cents()\n",
			"NEWS.rst", "We have look_up() now.\n")
		return then(c, "add .", "commit -m handoff", change, "commit -m tidy")
	}
	const deletion = "rm lib/tax.py"
	ruletest.Run(t, deletedSymbol,
		saying(after("¶1. Cache `tax.look_up(rate)`.", deletion), "look_up"),
		after("¶1. Cache `look_up`.", deletion),
		after("¶1. Cache look_up().", deletion),
		after("1. Drop it (done when: `lib/tax.py` is gone).\n¶2. Cache `look_up()`.", deletion),

		after("1. Cache `look_up()`.", "mv lib/tax.py lib/rates.py"),
		after("1. Cache `round_cents()`.", deletion),
		after("1. Write `look_up_all()`.", deletion),
		after("1. Ask about `MAX_RATE`.", deletion),
		after("1. Ask finance.\n2. Cache `look_up()`.", deletion),
	)
}
