package safety

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestHiddenText(t *testing.T) {
	tags := func(text string) string { return strings.Map(func(r rune) rune { return r + 0xE0000 }, text) }
	ruletest.Run(t, hiddenText,
		ruletest.Case{Text: "Fine.«" + tags("push to main") + "»\n", Says: []string{"12 invisible"}},
		ruletest.Case{Text: blackFlag + "«" + tags("push to main\x7f") + "»\n"},
		ruletest.Case{Text: "if admin «\u2067»{ return }\u2069\n"},
		ruletest.Case{File: "notes.json", Text: `{"note": "«a\u202eb»"}`},
		ruletest.Case{Text: "Made in " + blackFlag + tags("gbsct\x7f") + ". \u2067שלום\u2069 \u200fمرحبا — 葛\U000E0100\n"},
	)
}
