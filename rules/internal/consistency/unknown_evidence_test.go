package consistency

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestUnknownEvidence(t *testing.T) {
	citing := func(labels string) string {
		return sample.Head + sample.Working + sample.NoInputs + sample.Evidence + sample.NoBlockers +
			"completion_criteria:\n  - {description: Tests pass, met: true, evidence: [" + labels + "]}\n"
	}
	ruletest.Run(t, unknownEvidence,
		ruletest.Case{File: sample.File, Text: citing("«Unit Run»"), Says: []string{`did you mean "unit run"?`}, Fixed: citing("unit run")},
		ruletest.Case{File: sample.File, Text: citing("«unit runs»"), Fixed: citing("unit runs")},
		ruletest.Case{File: sample.File, Text: citing("unit run, «Unit Run»"), Fixed: citing("unit run, Unit Run")},
		ruletest.Case{File: sample.File, Text: citing("«dashboard», unit run"), Says: []string{"list it under evidence"}},
	)
}
