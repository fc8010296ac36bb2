package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestMissingNextStep(t *testing.T) {
	ruletest.Run(t, missingNextStep, markdown(
		"¶# Map\n\n## Goal\n\nMove the exports.\n\n## Layout\n\nThe exporter is in one package.\n",
		sample.State+"«## Next steps»\n\nNone.\n",
		sample.State+"«## Next steps»\n\n## Notes\n\nThe queue is slow.\n",
		"¶"+sample.State+"```\n## Next steps\n- Replay the export\n```\n",
		"¶"+sample.State+"<!--\n## Next steps\n- Replay the export\n-->\n",
		"¶"+sample.State+"## Next.js upgrade\n\nIt uses version 15.\n",
		"¶"+sample.State+"It ships once the work is done.\n",
		"¶---\nresearcher: Ops\ngit_commit: 1a2b3c4\nstatus: complete\n---\n"+sample.State,
		"Status: in progress\n\n«Remaining: none»\n",

		"", "Status: ✅ Complete\n\nThe exports moved.\n",
		sample.State+"## Remaining work\n\nNone.\n",
		sample.State+"## Next steps\n\n- [x] Replay the export\n",
		sample.State+"## Done\n\n- The queue\n\nNext step: replay the export.\n",
		sample.State+"All tasks are complete.\n",
		sample.State+"## Next steps\n\nNone: the work is done.\n",
		sample.State+"This work is finished.\n", sample.State+"## Next steps\n\nNone, the PR is merged.\n",
		sample.State+"| Task | Status |\n|---|---|\n| Retry | Not started |\n", sample.State+"NEXT -> wire the retry\n",
		sample.State+"<h2>Next steps</h2>\n<ul><li>Wire the retry</li></ul>\n",
		sample.State+"- [ ] Replay the export\n",
		sample.State+"We still need to replay the export.\n",
		sample.State+"## Prompt for the next session\n\n```\nReplay the export.\n```\n",
		sample.State+"## Next steps\n\n### Today\n\n- Replay the export\n",
		sample.State+"## Known gaps\n\n- No retries.\n",
		"# Plan\n\n## Phase 1: queue\n\nA queue.\n\n## Phase 2: replay\n\nA replay.\n",
	)...)
}
