package freshness

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var stale = &engine.Rule{
	Code:    "stale",
	Summary: "The handoff is no older than the maximum age",
	Tags:    []string{tag.Freshness, tag.Expired},
	Needs:   engine.NeedsMaxAge,
	Why: `The older a handoff, the more of it has stopped being true. The limit comes from --max-age-hours or
max_age_hours. A date without a zone or a time of day is stale only if it is so in every zone.`,
	Example: engine.Example{
		Bad: sample.Title + "Updated: 2026-02-10\n\n" + sample.Next, Good: sample.Title + "Updated: 2026-03-10\n\n" + sample.Next,
		Given: engine.Given{AsOf: "2026-03-11T09:00:00Z", MaxAgeHours: 48},
	},
	Check: func(pass *engine.Pass) {
		if age := pass.Age; age.Freshness == handoff.Stale {
			pass.Report(pass.Handoff.Updated.Node,
				"the handoff is %.1f hours old, past the limit of %g; check that it still holds, then update its time", age.Hours, age.MaxHours)
		}
	},
}
