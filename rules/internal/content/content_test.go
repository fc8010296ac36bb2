package content

import (
	"github.com/handofflint/handofflint/engine/ruletest"
)

// markdown makes a case of each text.
func markdown(texts ...string) []ruletest.Case {
	cases := make([]ruletest.Case, len(texts))
	for i, text := range texts {
		cases[i].Text = text
	}
	return cases
}
