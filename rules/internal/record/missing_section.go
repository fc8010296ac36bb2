package record

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var missingSection = &engine.Rule{
	Code:     "missing_section",
	Summary:  "A record has its title and its four sections, and a team's handoff those of its template",
	Tags:     []string{tag.Content, tag.Template},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectRecord},
	Why: `Every record has one outline, so the receiver knows where to look: the title "Handoff — Topic", then Context and goal,
Current state, Evidence and relevant files, and Next action. More sections are allowed.

In a team's own dialect with a template, each of the template's headings must be there, in its order. There this is an error.`,
	Example: engine.Example{File: file, Bad: active + title + goal + evidence + next, Good: active + body},
	Check: func(pass *engine.Pass) {
		if declared := pass.Handoff.Declared; declared != nil {
			for _, departure := range declared.Template {
				pass.Report(departure.Node, "%s", departure.Message)
			}
			return
		}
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
