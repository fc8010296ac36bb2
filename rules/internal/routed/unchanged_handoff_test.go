package routed

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnchangedHandoff(t *testing.T) {
	ruletest.Run(t, unchangedHandoff,
		c{Text: "¶" + assignment, Given: after(strings.ReplaceAll(assignment, "\n", "\r\n"))},
		c{Text: assignment, Given: engine.Given{Git: []string{"commit --allow-empty -m start", "add .", "commit -m assign"}}},
	)
}
