package content

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var emptyHandoff = &engine.Rule{
	Code:     "empty_handoff",
	Summary:  "The handoff says something",
	Tags:     []string{tag.Content, tag.Empty},
	Dialects: []handoff.Dialect{handoff.DialectFreeform, handoff.DialectRouted, handoff.DialectPacket, handoff.DialectRecord},
	Why:      "An empty file, or one with nothing but headings, empty keys and slots, looks like a handoff in a listing and hands over nothing.",
	Example: engine.Example{
		Bad:  sample.Title + "## Current state\n\n[what was done]\n\n## Next steps\n\n-\n",
		Good: sample.State + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		if pass.File.Fault == nil && isEmpty(pass) {
			pass.Report(nil, "the handoff has no content; write what the work is, where it stands, and what to do next")
		}
	},
}
