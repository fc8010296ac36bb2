package content

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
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

func TestStandInValues(t *testing.T) {
	var texts []string
	for _, key := range []string{
		"¶run: <run-id>", "¶run: ${RUN_ID}", "¶written: $(date)", "¶run: {{ run }}", "¶due: DD/MM/YYYY", "¶model: (unknown)", "¶联系人: '[手机号]'",
		"¶reviewer: [NAME]", "¶ticket: TBD", "¶host: changeme", "¶datum: TT.MM.JJJJ", "¶owner: unknown",
		"run:\n¶  id: <run-id>", "¶run: $SESSION_ID", "¶commit: [hash]", "stage: IN_REVIEW",
		"status: todo", "tags: [summary]", "parent: <none>", "cause: unknown", "api_key: ${API_KEY}", "phone: '[redacted]'",
		"date_format: YYYY-MM-DD", "title: '[WIP] Queue the exports'", "contact: <ops@example.com>",
	} {
		texts = append(texts, "---\n"+key+"\n---\nThe exports are queued.\n")
	}
	for _, line := range []string{
		"¶**日期**: YYYY-MM-DD (请改为当天)", "¶Reviewer: <reviewer>", "¶- Release: {{release}}", "¶Téléphone : [téléphone]", "¶## Session [DATE]",
		"| Field | Value |\n|---|---|\n¶| Approver | [Name] |", "Ask «[OWNER NAME]» before the replay.", "Fällig am «[Hier eintragen]».",
		"Priority: [High]", "Element: <table>", "Reviewer: `<reviewer>`", "Log format: [TIMESTAMP] message", "Token: <token>", "Queue: ${QUEUE_URL}",
		`The mail says "Dear [NAME]" to everyone.`, "## Columns\n\n- due: YYYY-MM-DD", "## Mail template\n\n- Name: {{name}}", "## [Unreleased]",
	} {
		texts = append(texts, "# Handoff\n\nThe exports are queued.\n\n"+line+"\n")
	}
	texts = append(texts, "¶# Handoff: [Project Name]\n\nThe exports are queued.\n", "¶# Handoff YYYY-MM-DD\n\nThe exports are queued.\n")
	ruletest.Run(t, placeholder, append(markdown(texts...),
		ruletest.Case{File: sample.File, Text: strings.Replace(sample.Valid, "Billing team", "«${OWNER}»", 1)},
		ruletest.Case{File: sample.File, Text: strings.Replace(sample.Valid, "Billing team", "TBD", 1)}, // a missing_text
	)...)
}
