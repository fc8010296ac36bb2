package record

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var missingSection = &engine.Rule{
	Code:     "missing_section",
	Summary:  "A record has its title and its four sections",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectRecord},
	Why: `Every record has one outline, so the receiver knows where to look: the title "Handoff — Topic", then Context and goal,
Current state, Evidence and relevant files, and Next action. More sections are allowed.`,
	Example: engine.Example{File: file, Bad: active + title + goal + evidence + next, Good: active + body},
	Check: func(pass *engine.Pass) {
		heading := pass.Handoff.Title
		if _, ok := titleWord.Opens(heading.Text); !ok {
			pass.Report(heading.Node, "the record does not have its title; begin it with \"# Handoff — \" and the topic")
		}
		for _, section := range handoff.RecordSections() {
			if handoff.RecordSection(pass.File, section) == nil {
				pass.Report(nil, "the section %q is missing; add \"## %[1]s\"", section)
			}
		}
	},
}

var titleWord = prose.NewPhrases("handoff")
