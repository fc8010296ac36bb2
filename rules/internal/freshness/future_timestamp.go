package freshness

import (
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var futureTimestamp = &engine.Rule{
	Code:    "future_timestamp",
	Summary: "The handoff's time is not after the as-of time",
	Tags:    []string{tag.Freshness},
	Needs:   engine.NeedsAsOf,
	Why: `A time in the future is a typing error or an invention, and would count as fresh for ever.
A date without a zone or a time of day is future only if it is so in every zone.`,
	Example: engine.Example{
		Bad: sample.Title + "Updated: 2099-03-10\n\n" + sample.Next, Good: sample.Title + "Updated: 2026-03-10\n\n" + sample.Next,
		Given: engine.Given{AsOf: "2026-03-11T09:00:00Z"},
	},
	Check: func(pass *engine.Pass) {
		if pass.Age.Freshness == handoff.Future {
			pass.Report(pass.Handoff.Updated.Node, "this time is after the as-of time, %s; write when the handoff was really updated",
				pass.AsOf.UTC().Format(time.RFC3339))
		}
	},
}
