package schema

import (
	"cmp"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unknownField = &engine.Rule{
	Code:     "unknown_field",
	Summary:  "The document has no keys but its dialect's",
	Tags:     []string{tag.Schema},
	Dialects: []handoff.Dialect{handoff.DialectV1},
	Why:      "A reader of the contract ignores any other key, so what it says is lost. Often it is a misspelt one.",
	Example: engine.Example{
		File: sample.File,
		Bad:  sample.Valid + "updated: 2026-03-10T08:30:00Z\n",
		Good: sample.Valid + "updated_at: 2026-03-10T08:30:00Z\n",
	},
	Check: func(pass *engine.Pass) {
		for _, field := range pass.Handoff.Fields {
			if !field.Fits || !field.Shape.Closed {
				continue
			}
			known := field.Shape.KeyNames()
			for i, member := range field.Node.Children {
				if slices.Contains(known, member.Key) {
					continue
				}
				hint := "; remove it"
				if i < 100 { // past that, the file is not a handoff with typos
					hint = cmp.Or(prose.Suggest(member.Key, known), hint)
				}
				pass.Report(field.Node.Span(member.KeyRange), "unknown key %s%s", prose.Quote(member.Key), hint)
			}
		}
	},
}
