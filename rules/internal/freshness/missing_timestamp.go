package freshness

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var missingTimestamp = &engine.Rule{
	Code:    "missing_timestamp",
	Summary: "The handoff says when it was written",
	Tags:    []string{tag.Freshness},
	Why: `Freshness cannot be judged without a time, so under --as-of every handoff needs one.
A packet and a record need theirs always. File times are never used.`,
	Example: engine.Example{
		File: sample.File, Bad: sample.Valid, Good: sample.Valid + "updated_at: 2026-03-10T08:30:00Z\n",
		Given: engine.Given{AsOf: "2026-03-11T09:00:00Z"},
	},
	Check: func(pass *engine.Pass) {
		updated := pass.Handoff.Updated
		wanted := pass.Age.Freshness == handoff.Unavailable
		for _, field := range pass.Handoff.Fields {
			if field.Shape.Type == handoff.TimeType && field.Node.Kind == tree.Absent {
				pass.Report(field.Node, "%s is missing; add it, like %s", field.Node.Key, field.Shape.Form)
				wanted = wanted && (updated.Node == nil || updated.Node.Key != field.Node.Key)
			}
		}
		if !wanted {
			return
		}
		switch {
		case updated.Stated():
			pass.Report(updated.Node, "freshness cannot be judged: %s is no valid time, or reads two ways; write it like 2026-03-10T08:30:00Z",
				prose.Quote(updated.Text))
		default:
			pass.Report(updated.Node, "freshness cannot be judged without a time; add one, such as updated_at: 2026-03-10T08:30:00Z")
		}
	},
}
