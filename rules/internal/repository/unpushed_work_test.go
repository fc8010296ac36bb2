package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnpushedWork(t *testing.T) {
	const remote, push = "remote add origin ../shop.git", "update-ref refs/remotes/origin/main HEAD"
	behind := func(text string, git ...string) ruletest.Case {
		return then(writing(text+"\n", remote, "update-ref refs/remotes/origin/main HEAD~"), git...)
	}
	never := func(text string) ruletest.Case { return writing(text+"\n", remote) }
	ruletest.Run(t, unpushedWork,
		saying(behind("«All changes have been pushed»."), `"export"`),
		behind("- «Committed and pushed to GitHub»"),
		behind("The totals add up. «Working tree clean, branch pushed»."),
		behind("«Branch `main` is pushed».", "switch -c side HEAD~"),
		behind("«Everything is pushed».", "add .", "commit -m handoff"),
		never("I pushed «"+firstCommit+"» this morning."),
		never("The totals are in «"+firstCommit+"» (pushed)."),

		behind("Everything is pushed.", push),
		behind("Everything is pushed.", push, "add .", "commit -m handoff"),
		behind("Commit: "+firstCommit+"\n\nEverything is pushed."),
		behind("Updated: 2026-01-05\n\nEverything is pushed."),
		behind("Commit "+firstCommit+" is pushed."),
		behind("Nothing is pushed.\n\nIs everything pushed?\n\nMake sure that the branch is pushed.\n\n- [ ] Branch pushed"),
		behind("The image is pushed to the registry.\n\n- Fixed the totals. Committed and pushed.\n\n- Pushed: no\n- Pushed: ❌"),
		behind("## Commits pushed\n\n| Task | Pushed |\n|---|---|\n| Totals | all pushed |"),
		behind("All work is pushed.\n\nThe last commit is not pushed."),
		behind("`main` is pushed.", "branch -m side", "branch main HEAD~"),
		never("Pushed 1a2b3c4 and committed "+firstCommit+".\n\nCommitted "+firstCommit+" and pushed 1a2b3c4."),
	)
}
