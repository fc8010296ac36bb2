package content

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unclosedFence = &engine.Rule{
	Code:     "unclosed_fence",
	Summary:  "Every code fence is closed",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Why:      "A fence that is never closed turns the rest of the file into code, headings and next steps included.",
	Example: engine.Example{
		Bad:  sample.State + "```sh\nmake replay\n\n" + sample.Next,
		Good: sample.State + "```sh\nmake replay\n```\n\n" + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		last := lastNode(pass.File)
		if last.Kind == tree.Code && last.Unclosed && last.Text != "" {
			pass.Report(last, "this code fence is never closed, so it swallows the rest of the file; close it")
		}
	},
}
