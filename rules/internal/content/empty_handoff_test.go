package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestEmptyHandoff(t *testing.T) {
	ruletest.Run(t, emptyHandoff, append(markdown(
		"¶", "¶ \n\n", "¶<!-- write here -->\n",
		"¶# Goal\n## State\n## Done\n## Blockers\n## Next steps\n## Notes\n",
		"¶# 引き継ぎ\n\n- 担当：\n- 次の作業：未定\n",
		"¶---\nowner:\ntype: handoff\n---\n# Handoff\n- [ ]\n- **Goal:** {{GOAL}}\n\n| Key | Value |\n|---|---|\n| Owner | |\n",
		"¶## Goal\n_Describe the goal here._\n## Next steps\nList the next steps here.\n",
		"¶<next_action>\n[the first thing to do]\n</next_action>\n",
		"# Handoff\n## Merged: 4\n## Build host: offline\n", "¶# Handoff: exports\n## Merged: [count]\n## Open:\n",
		"## Next: replay the export on staging\n", "Ship it.\n", "Password: q7Xv2"+"LmZ9tR4w\n", "**The export is ready to ship**\n", "```\nmake replay\n```\n",
	),
		ruletest.Case{File: "notes.json", Text: `¶{"goal": "", "next": [], "notes": null}`},
		ruletest.Case{File: "notes.yaml", Text: "¶"},
		ruletest.Case{File: "handoff.json", Text: "{}"},
	)...)
}
