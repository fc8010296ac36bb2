package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestBranchMismatch(t *testing.T) {
	ruletest.Run(t, branchMismatch,
		writing("---\ntype: handoff\nstatus: active\nbranch: «payroll»\n---\n"),
		writing("---\ntype: handoff\nstatus: completed\nbranch: payroll\n---\n"),
		saying(writing("Branch: `«queue»` (pushed)\n", "worktree add .trees/queue -b queue"), "worktree", ".trees/queue"),
		saying(writing("The work is on branch «fix/queue».\n"), "no such branch"),
		writing("Branch: N/A\n"), writing("Branch: origin/main\n"), writing("Branch: not made yet\n"),
		writing("Branch: queue\n", "switch --detach"),
		in("Branch: main\n", "status"),
	)
}
