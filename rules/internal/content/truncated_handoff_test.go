package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestTruncatedHandoff(t *testing.T) {
	const table = "| Job | State | Owner |\n|---|---|---|\n"
	var texts []string
	for _, end := range []string{
		"¶1. Run `go test ./...", "¶- **Replay the exp", "¶See [the plan](docs/pl", "¶See [the pl", "¶Replay it (but only on sta\n",
		"Run `make\n¶replay DAY=mon", table + "¶| replay | fai", "¶<!-- the totals are", "¶Replay the export and compare the",
		"¶[output truncated]\n", "¶Replay the export... (truncated)", "¶执行 `make rep",

		"- Replay the export", "Run `make replay`", "A stray ` tick", "A stray `tick is a slip.", "- Ignore build/**", "- Match **/*.go",
		"It costs 2**8", "It failed again :(", "- Keep the range [0, 10)", table + "| replay | failed | Ops", table + "| replay | failed |\n",
		"<!-- the end -->", "- Things to be aware of", "- Last log line (truncated)", "Thanks,", "- [ ] Replay the export",
		"```sh\nmake replay `date", "```\n(\n```\n", "An open `span\n\nand a whole last line",
	} {
		texts = append(texts, "# Handoff\n\n"+end)
	}
	ruletest.Run(t, truncatedHandoff, markdown(append(texts, "", "---\nnote: a (b\n---\n")...)...)
}
