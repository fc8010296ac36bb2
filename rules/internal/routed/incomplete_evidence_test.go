package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestIncompleteEvidence(t *testing.T) {
	with := func(commands string) string { return swap(handback, evidenceCommands, commands+"\n") }
	const deferred = `- **Commands run:** deferred to the work-claim gate: "make needs approval"`
	cases := []c{
		{Text: marked(swap(handback, evidenceOutput, ""), "## Verification Evidence"), Says: []string{`"- **Output summary:** ..."`}},
		{Text: swap(handback, "- **Unresolved concerns:** none", "¶- **Unresolved concerns:**"), Says: []string{"write none"}},
		{Text: with("¶- **Commands run:**\nmake test")},
		{Text: with("- **Commands run:**\n  - `make test`\n  - `make lint`")},
		{Text: with("- **Commands run:**\n\n  ```\n  make test\n  ```")},
		{Text: with("- **Commands run (from: the root):** `make test`\n- **Commands skipped:** none")},
		{Text: with("¶- Commands run (root): `make test`"), Fixed: with("- **Commands run (root):** `make test`")},
		{Text: with("¶- **Commands run** (root): `make test`"), Fixed: with("- **Commands run (root):** `make test`")},
		{Text: swap(handback, "- **Files changed or reviewed", "¶- **Files changed"), Fixed: handback},
		{Text: failing + body + evidenceHead + evidenceCommands},

		{Text: with("¶- **Commands run:** none"), Says: []string{"not run, because"}},
		{Text: with("¶- **Commands run:** `N/A`.")},
		{Text: swap(handback, evidenceOutput, "¶- **Output summary:** None.\n")},
		{Text: swap(handback, evidenceCommit, "¶"+evidenceCommitIs+"none\n"), Says: []string{"commit's id"}},
		{Text: with("- **Commands run:** none: not run, because only the manual changed")},
		{Text: swap(handback, "41 passed", "No issues found")},

		{Text: with(deferred)},
		{Text: with("¶" + deferred), Given: options("incomplete_evidence.gate=false"), Says: []string{"gate is off"}},
		{Text: with("¶- **Commands run:** deferred to the work-claim gate:"), Says: []string{"quotes what refused"}},
		{Text: approving + body + swap(evidence, evidenceCommands, "¶"+deferred+"\n"), Says: []string{"only an implementer's"}},
	}
	for _, lead := range []string{"- **Commands Run:**", "- **Commands run**:", "* **Commands run:**", "- Commands run:", "**Commands run:**", "- **Comands run:**", "- **Commands:**", "-  __commands run:__"} {
		cases = append(cases, c{Text: with("¶" + lead + " `make test`"), Fixed: handback})
	}
	// No fix may change the meaning, or choose between two bullets.
	for _, text := range []string{
		with("¶- **Commands not run:** `make test`"),
		with("¶- **Commands run (a) (b):** `make test`"),
		with("¶- **Commands run: make test**"),
		swap(handback, "- **Unresolved", "¶- **Resolved"),
		swap(handback, "- **Files changed or reviewed:**", "¶- **Files changed:** a\n- **Files reviewed:**"),
	} {
		cases = append(cases, c{Text: text, Fixed: swap(text, "¶", "")})
	}
	ruletest.Run(t, incompleteEvidence, cases...)
}

func TestEvidenceThatTheDispatcherCannotRead(t *testing.T) {
	bounce := front("producer: validator", "next_agent: backend", "status: verified_fail")
	ruletest.Run(t, incompleteEvidence,
		c{Text: swap(handback, evidenceCommit, "¶- **Commit SHA verified:**\n  - `4f2a9c1`\n"), Says: []string{"own line"}},
		c{Text: swap(handback, "verified:** 4f2a9c1", "verified:** 4f2a9c1\n  which is the tip of main")},
		c{Text: swap(handback, evidenceTail, "\n«#### Scope»\n\n"+evidenceTail), Says: []string{"stops reading"}},
		c{Text: handback + "### Full log\n\n- 41 passed\n"},
		c{Text: bounce + "¶" + swap(evidence, evidenceOutput, "")},
		c{Text: bounce + evidence},
	)
}
