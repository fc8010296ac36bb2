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
