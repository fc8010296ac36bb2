package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestBranchMerged(t *testing.T) {
	onBranch := func(text string, then ...string) ruletest.Case {
		return writing(text, append([]string{"switch -c queue", "add .", "commit -m work"}, then...)...)
	}
	ruletest.Run(t, branchMerged,
		onBranch("¶Branch: queue\n", "switch main", "merge queue"),
		onBranch("¶Branch: queue\n", "switch main", "merge --squash queue", "commit -m squashed"),
		onBranch("¶Branch: queue\n", "switch main", "merge --no-ff --no-edit queue", "branch -d queue"),
		onBranch("¶Branch: queue\n", "switch main", "merge --no-ff --no-edit queue", "switch queue"),
		onBranch("Branch: queue\nStatus: complete\n", "switch main", "merge queue"),
		onBranch("Branch: queue\n"),
		onBranch("Branch: staging\n", "branch -m staging", "switch main", "merge --no-ff --no-edit staging", "switch staging"),
		onBranch("Branch: queue\n", "branch dev", "switch main", "merge --no-ff --no-edit dev", "switch queue"),
		onBranch("Branch: queue\n", "commit --allow-empty -m more", "update-ref refs/remotes/origin/queue HEAD", "reset --hard HEAD~",
			"switch main", "merge --no-ff --no-edit queue"),
		writing("Branch: queue\n", "switch -c queue", "commit --allow-empty -m work", "switch main", "merge --no-ff --no-edit queue", "switch queue"),
		writing("Branch: queue\n", "switch -c queue"),
		writing("Branch: queue\n", "branch queue"),
	)
}
