package freshness

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestFutureTimestamp(t *testing.T) {
	ruletest.Run(t, futureTimestamp,
		ruletest.Case{Text: "«Date: January 1, 2099»\n", Given: march11},
		ruletest.Case{Text: "Date: 2026-03-11 22:00\n", Given: march11}, // it is that late in Kiribati
		ruletest.Case{Text: "«Date: 2026-03-11 22:00 UTC»\n", Given: march11},
	)
}
