package hold

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestUnstatedObjective(t *testing.T) {
	ruletest.Run(t, unstatedObjective,
		ruletest.Case{Text: "¶" + sample.Next},
		ruletest.Case{Text: "Status: complete\n"},
	)
}
