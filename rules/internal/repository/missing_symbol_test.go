package repository

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// among returns a case whose files, given as names and texts in turn, are committed, and whose handoff is being written.
func among(text string, namesAndTexts ...string) ruletest.Case {
	c := ruletest.Case{Text: text, Given: engine.Given{Git: []string{"add .", "reset -q -- HANDOFF.md", "commit -m start"}}}
	for i := 0; i < len(namesAndTexts); i += 2 {
		c.Given.Files = append(c.Given.Files, engine.File{Name: namesAndTexts[i], Text: namesAndTexts[i+1]})
	}
	return c
}

func then(c ruletest.Case, git ...string) ruletest.Case {
	c.Given.Git = append(c.Given.Git, git...)
	return c
}

func TestMissingSymbol(t *testing.T) {
	const code = "class TaxTable:\n    def look_up(self): pass\n"
	var cases []ruletest.Case
	for _, text := range []string{
		"`«round_cents()»` in `lib/tax.py` rounds down.",
		"The class `«Ledger»` lives in lib/tax.py.",
		"In `lib/tax.py`, `«reload()»` is slow.",
		"`«reload()»` and `look_up()` in `lib/tax.py` are slow.",
		"`lib/tax.py` defines `«RateCache»`.",
		"I added `«TaxTable.reload()»` to `lib/tax.py`.",
		"- `lib/tax.py` - Rewrote `«reload()»`",
		"Rounding is left to `«RateCache»` (`lib/tax.py`).",
		"The failure comes from `«lib/tax.py::reload»`.",
		"`lib/tax.py` の `«reload()»` が遅い。",
		"## Next steps\n\n1. Read `«reload()»` in `lib/tax.py`.",

		"`TaxTable.look_up()` in `lib/tax.py` is slow.",
		"## Next steps\n\n1. Call `reload()` in `lib/tax.py`.\n2. `RateCache` in `lib/tax.py`",
		"I removed `reload()` in `lib/tax.py`.",
		"There is no `reload()` in `lib/tax.py`.",
		"`reload()` in `lib/tax.py` will refresh the rates.",
		"Write `reload()` first.\n\n`reload()` in `lib/tax.py` refreshes the rates.",
		"`reload()` is slow, and the rates are in `lib/tax.py`.",
		"`reload()` in `lib/gone.py` is slow.",
		"## Previous session\n\n`reload()` in `lib/tax.py` is slow.",
	} {
		cases = append(cases, among(text+"\n", "lib/tax.py", code))
	}
	rewritten := func(text string) ruletest.Case {
		c := among(text, "lib/tax.py", code, "lib/next.py", "pass\n")
		return then(c, "add HANDOFF.md", "commit -m handoff", "mv -f lib/next.py lib/tax.py", "commit -m rewrite")
	}
	cases = append(cases, rewritten("`look_up()` in `lib/tax.py` is slow.\n"), rewritten("`«reload()»` in `lib/tax.py` is slow.\n"))
	cases = append(cases,
		among("`reload()` in `lib/tax.py` is slow.\n", "lib/tax.py", "from rates import *\n"),
		among("`«reload()»` in `lib/tax.py` is slow.\n", "lib/tax.py", strings.Repeat("\n", 2<<20)))
	closed := among("Status: complete\n\n`reload()` in `lib/tax.py` is slow.\n", "lib/tax.py", code)
	cases = append(cases, then(closed, "add .", "commit -m handoff"))
	ruletest.Run(t, missingSymbol, cases...)
}

func TestASymbolFarFromItsLine(t *testing.T) {
	body := strings.Repeat("    total += 1\n", 60)
	// look_up has the lines 1 to 126, and round_cents starts on line 127.
	code := "def look_up(\n    rate,\n):\n" + body + "    query = \"\"\"\nSELECT max(rate)\n\"\"\"\n" + body + "def round_cents():\n" + body
	citing := func(text string) ruletest.Case {
		return among(text+"\n", "lib/tax.py", code, "lib/next.py", body+body+code)
	}
	ruletest.Run(t, missingSymbol,
		saying(citing("`«round_cents()»` at `lib/tax.py:20` rounds down."), "line 127"),
		citing("`«look_up()»` in lib/tax.py (lines 170-180) is slow."),

		citing("`round_cents()` at `lib/tax.py:120` rounds down."),
		citing("`round_cents()` in `lib/tax.py:20-180` rounds down."),
		citing("`look_up()` in `lib/tax.py:110` is slow."),
		citing("`look_up()` in `lib/tax.py:900` is slow."),
		citing("## Next steps\n\n1. Call `round_cents()` at `lib/tax.py:20`."),
		then(citing("`look_up()` at `lib/tax.py:1` is slow."), "add .", "commit -m handoff", "mv -f lib/next.py lib/tax.py", "commit -m move"),
	)
}
