package consistency

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestDuplicateCriterion(t *testing.T) {
	ruletest.Run(t, duplicateCriterion, ruletest.Case{
		File: sample.File, Text: sample.Valid + "  - «{description: \" UNIT TESTS PASS\", met: true, evidence: []}»\n", Says: []string{"completion_criteria[0]"},
	})
}
