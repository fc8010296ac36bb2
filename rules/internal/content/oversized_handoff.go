package content

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var maxBytes = &engine.Option[int]{Name: "max_bytes", Doc: "The largest size that passes, in bytes of UTF-8.", Default: 32 << 10}

var oversizedHandoff = &engine.Rule{
	Code:     "oversized_handoff",
	Summary:  "The handoff is short enough to be read",
	Tags:     []string{tag.Content},
	Severity: engine.Note,
	Options:  []engine.AnyOption{maxBytes},
	Why:      "People skim a long handoff, and agents load only its start, so what stands late in it is lost.",
	Example: engine.Example{
		Bad:   sample.State + "## Log\n\n09:02 started\n09:03 batch 1 of 40\n09:04 batch 2 of 40\n09:05 batch 3 of 40\n\n" + sample.Next,
		Good:  sample.State + sample.Next,
		Given: engine.Given{Options: []string{"oversized_handoff.max_bytes=200"}},
	},
	Check: func(pass *engine.Pass) {
		if size, limit := len(pass.File.Text), maxBytes.Of(pass); size > limit {
			pass.Report(nil, "the handoff has %d bytes, more than %d; move history and logs to other files, and link to them", size, limit)
		}
	},
}
