package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUncommittedWork(t *testing.T) {
	ruletest.Run(t, uncommittedWork,
		saying(in("See `«src/export.go»`.\n", "add HANDOFF.md", "commit -m handoff"), "untracked"),
		saying(in("## Completed\n\n- The totals, in `«src/export.go»`\n", "add src"), "modified"),
		in("See `src/export.go`.\n", "status"),
		in("The totals in `src/export.go` are partly done.\n", "status"),
		in("The hook is in `.git/hooks/`.\n", "add HANDOFF.md", "commit -m handoff"),
		in("Implemented the totals; see HANDOFF.md.\n", "add HANDOFF.md", "commit -m handoff"),
	)
}
