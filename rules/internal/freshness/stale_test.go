package freshness

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestStale(t *testing.T) {
	oneDay := engine.Given{AsOf: "2026-03-11T09:00:00Z", MaxAgeHours: 24}
	ruletest.Run(t, stale,
		ruletest.Case{Text: "Date: 2026-03-09\n", Given: oneDay}, // the day ends late in the far west
		ruletest.Case{Text: "«Date: 2026-03-08»\n", Given: oneDay},
		ruletest.Case{Text: "«Updated: 2026-03-10T08:00:00Z»\nCreated: 2026-03-11\n", Given: oneDay, Says: []string{"25.0 hours"}},
	)
}
