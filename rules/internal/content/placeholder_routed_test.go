package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestPlaceholderInRoutedBlocks(t *testing.T) {
	const head = "---\nproducer: planner\nnext_agent: backend\nreason: Queue the exports\n---\n\n"
	const evidence, packet = head + "## Verification Evidence\n\n- **Files changed or reviewed:** a.go\n", head + "## Work Packet\n\n- **Context:** Retries repeat\n"
	cases := []ruletest.Case{
		{Text: evidence + "¶- **Commands run:** TODO: run them\n- **Unresolved concerns:** TODO: the retry is untested\n"},
		{Text: packet + "- **Objective:** TODO lists are exported\n- **Files in scope:** todo/\n- **Files out of bounds:** [a.go, b.go]\n"},
	}
	for _, slot := range []string{"TODO", "TBD", "...", "`...`", "<path/to/it>"} {
		for _, lead := range []string{evidence + "¶- **Commands run", evidence + "¶- **Output summary", packet + "¶- **Objective", packet + "¶- **Files in scope"} {
			cases = append(cases, ruletest.Case{Text: lead + ":** " + slot + "\n"})
		}
	}
	ruletest.Run(t, placeholder, cases...)
}
