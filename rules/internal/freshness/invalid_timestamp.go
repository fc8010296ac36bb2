package freshness

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var invalidTimestamp = &engine.Rule{
	Code:    "invalid_timestamp",
	Summary: "A time is real, and written in its dialect's form",
	Tags:    []string{tag.Freshness},
	Why: `Without a zone, or in another spelling, a time means different things to different readers.
handoff-v1 takes seconds and a zone, a packet any ISO 8601 time with a zone, and a record YYYY-MM-DD HH:mm.`,
	Example: engine.Example{
		File: sample.File,
		Bad:  sample.Valid + "updated_at: 2026-03-10 08:30\n",
		Good: sample.Valid + "updated_at: 2026-03-10T08:30:00Z\n",
	},
	Check: func(pass *engine.Pass) {
		for _, field := range pass.Handoff.Fields {
			if field.Shape.Type == handoff.TimeType && !field.Fits && field.Node.Kind != tree.Absent {
				pass.Report(field.Node, "%s is not a valid time; write a real one like %s", field.Node.Location(), field.Shape.Form)
			}
		}
	},
}
