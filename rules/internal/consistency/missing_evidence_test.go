package consistency

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestMissingEvidence(t *testing.T) {
	const (
		packet = `¶{"resume_token": "", "objective": "Queue the exports"}`
		task   = `¶{"id": "1", "subject": "Queue the exports", "status": "pending", "blocks": [], "blockedBy": []}`
	)
	criterion := func(rest string) string {
		return sample.Head + sample.Working + sample.NoInputs + sample.Evidence + sample.NoBlockers + "completion_criteria:\n  - {description: Tests pass, " + rest + "}\n"
	}
	ruletest.Run(t, missingEvidence,
		ruletest.Case{File: sample.File, Text: criterion("met: true, evidence: «[]»")},
		ruletest.Case{File: sample.File, Text: criterion("met: false, evidence: []")},

		ruletest.Case{Text: "¶" + sample.State + sample.Next, Strict: true},
		ruletest.Case{Text: sample.State + "## Verification\n\n- Tests not run: there is no database here.\n", Strict: true},
		ruletest.Case{File: "handoff.json", Text: packet, Strict: true},
		ruletest.Case{File: "1.json", Text: task, Strict: true},

		ruletest.Case{File: recordFile, Text: strings.Replace(recordHead, "completed", "«completed»", 1) + sample.State},
		ruletest.Case{File: recordFile, Text: recordHead + "## Evidence and relevant files\n\n- `make test` passes\n"},

		ruletest.Case{Text: routedHead("backend", "«ready_for_review»"), Says: []string{"Commit SHA verified"}},
		ruletest.Case{Text: routedHead("auditor", "«verified_pass»") + "```\n## Verification Evidence\n```\n"},
		ruletest.Case{Text: routedHead("auditor", "«verified_fail»")},
		ruletest.Case{Text: routedHead("auditor", "verified_pass") + "«### Verification Evidence»\n", Says: []string{"exactly"}},
		ruletest.Case{Text: routedHead("auditor", "verified_pass") + "«## Verification Evidence (round 2)»\n"},
		ruletest.Case{Text: routedHead("auditor", "verified_pass") + "## Verification Evidence\n", Strict: true},
		ruletest.Case{Text: routedHead("finalizer", "verified_pass")},
		ruletest.Case{Text: routedHead("validator", "«verified_fail»")},
		ruletest.Case{Text: routedHead("validator", "verified_fail") + "## Verification Evidence\n"},
		ruletest.Case{Text: routedHead("backend", "«escalate_to_user»\nevidence_present: true"), Says: []string{"evidence_present"}},
		ruletest.Case{Text: routedHead("backend", "blocked_implementation_failure")},
	)
}

func TestAReasonForHavingNoEvidenceCounts(t *testing.T) {
	var cases []ruletest.Case
	for _, honest := range []string{
		"## Evidence\n\nN/A: only the plan was edited.", "Tests: none (docs only)", "## Verification\n\n- Not applicable, as this was research.",
	} {
		cases = append(cases, ruletest.Case{Text: sample.State + honest + "\n", Strict: true})
	}
	for _, bare := range []string{"N/A", "None so far.", "None recorded", "TBD"} {
		cases = append(cases, ruletest.Case{Text: "¶" + sample.State + "## Evidence\n\n" + bare + "\n", Strict: true})
	}
	ruletest.Run(t, missingEvidence, cases...)
}
