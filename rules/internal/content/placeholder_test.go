package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestPlaceholder(t *testing.T) {
	ruletest.Run(t, placeholder, markdown(
		"The cause is «[TODO: find out]», we think.\n", "Released on «2025-02-XX».\n", "«**Branch:** <branch name>»\n", "Ask «[your name]».\n",
		"## Summary\n\n«[One or two sentences on the work]»\n", "«Date: YYYY-MM-DD»\n", "## Next\n¶- Step 1\n¶- Step 2\n", "## Next steps\n\n«TBD»\n",
		"«负责人：待定»\n", "«担当：未定»\n", "«담당자: 미정»\n", "«Responsable: por definir»\n", "«Responsável: a definir»\n", "«Zuständig: noch festzulegen»\n", "«Objectif : à définir»\n",
		"# Handoff\n\nUse this for each change.\n\n¶- Repo:\n¶- Scope:\n¶-\n",
		"¶- a: `{{A}}`\n¶- b: `{{B}}`\n¶- c: `{{C}}`\n- d: web\n",
		"«# Handoff Template»\n\n«Replace this section with the state.»\n",

		"The route is /posts/[slug], the tag is {{name}} and the key is <id> or YOUR_KEY.\n",
		"The placeholder text is grey. Dates are YYYY-MM-DD, in `[TODO: x]` and log-2025-02-XX.txt.\n",
		"See [TODO list](todo.md) and [[Wiki page name]].\n\n- [TODO] tidy the logs\n- Pricing: TBD\n",
		"Status: TODO\n", "```\n[TODO: shown in code]\n```\n", "# Handoff: template engine redesign\n\nIt is half done.\n",
	)...)
}

func TestPlaceholderInRoutedHandoffs(t *testing.T) {
	const head, rest = "---\nproducer: auditor\nnext_agent: planner\n", "---\n\nThe exports were read.\n\n"
	var cases []ruletest.Case
	for _, keys := range []string{
		"¶story_id: TBD", "¶story_id: BIL-<n>", "¶story_title: <short title>", "¶reason: \"{{reason}}\"", "¶tracker_url: <url>",
		"remaining_stories:\n  - S2\n¶  - S3 <its title>",
		"story_title: Render <Table> rows\nremaining_stories: [S2 Parse List<T>, S3 Todo list]\nepic_id: TODO-APP",
	} {
		cases = append(cases, ruletest.Case{Text: head + keys + "\n" + rest})
	}
	for _, body := range []string{
		"## Verdict\n\n¶APPROVED / BLOCKED", "¶**Verdict:** APPROVED or BLOCKED", "¶- `make lint`: PASS | FAIL", "¶## Audit - <story id>",
		"¶- **planner:** <the next action>",
		"The verdict is APPROVED or BLOCKED, and never both.", "| Check | Pass/Fail |\n|---|---|\n| lint | PASS |", "<details>\n\n`PASS | FAIL` is the form.",
	} {
		cases = append(cases, ruletest.Case{Text: head + rest + body + "\n"})
	}
	ruletest.Run(t, placeholder, cases...)
}
