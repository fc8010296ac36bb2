package routed

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnclearReason(t *testing.T) {
	because := func(reason string) string { return asking + "reason: " + reason + "\n" + body }
	ruletest.Run(t, unclearReason,
		c{Text: because("«Fix PR» #12 first"), Fixed: because(`"Fix PR #12 first"`)},
		c{Text: because("«Fix it» # a note"), Fixed: because("Fix it # a note")},
		c{Text: because(`«See a.go:12, "retry"»`), Fixed: because(`"See a.go:12, \"retry\""`)},
		c{Text: because(`"Fix: PR #12" # a note`)},
		c{Text: because("It's done, so review it.")},
		c{Text: because(strings.Repeat("é", 199))},
		c{Text: because("¶" + strings.Repeat("é", 200)), Says: []string{"200 characters"}},
	)
}
