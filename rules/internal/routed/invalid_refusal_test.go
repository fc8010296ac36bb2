package routed

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestInvalidRefusal(t *testing.T) {
	const refusal = refusalLead + ` no TTY: "the input device is not a TTY"` + "\n"
	ruletest.Run(t, invalidRefusal,
		c{Text: failing + body + refusal},
		c{Text: failing + body + refusalLead + " permission rule: \"denied: \"rm\"\n  is not allowed\"\n"},
		c{Text: failing + body + refusal + "¶" + refusal, Says: []string{"at most one"}},
		c{Text: handback + "¶" + refusal, Says: []string{"goes only with"}},
		c{Text: failing + body + "¶" + swap(refusal, "no TTY", "network")},
		c{Text: failing + body + "¶" + swap(refusal, "refusal:**", "Refusal**:")},
		c{Text: failing + body + "¶" + strings.ReplaceAll(refusal, `"`, "")},
		c{Text: failing + body + "¶" + refusalLead + ` no TTY: ""`},
		c{Text: handback + "- Environment refusals did not occur.\n\n> " + refusal + "\n```\n" + refusal + "```\n"},
	)
}

func TestAFailedRunIsNoRefusal(t *testing.T) {
	ruletest.Run(t, invalidRefusal,
		c{Text: failing + body + "¶" + refusalLead + ` permission rule: "2 tests failed"`},
		c{Text: failing + body + refusalLead + ` missing binary: "build failed: cc not found"`},
	)
}
