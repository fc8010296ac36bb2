package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnknownCommit(t *testing.T) {
	ruletest.Run(t, unknownCommit,
		among("Fixed the tax library in commit 1a2b3c4.\n", ".gitmodules", "[submodule \"tax\"]\npath = libs/tax\n"),
		among("Fixed the till in commit «1a2b3c4».\n", ".gitmodules", "[submodule \"tax\"]\npath = libs/tax\n"),
		writing("---\ncommit: «12345e7»\n---\nCommits `«1a2b3c4»`, «5d6e7f8» and "+firstCommit+".\n\n## Commits\n\n- «9a8b7c6» tidy up\n"),
		writing("The checksum is 1a2b3c4d, the colour #1a2b3c4d, the run 20260310 and the id 550e8400-e29b-41d4-a716-446655440000.\n"),
		writing("Alembic revision 1a2b3c4d5e6f is applied.\n"),
		writing("Fixed in commit «1a2b3c4».\n", "branch 1a2b3c4"),
		writing("Fixed in commit 1a2b3c4.\n", "add .", "commit -m squashed"),
		writing("---\nproducer: backend\nscope_sha: «1a2b3c4»\n---\n", "add .", "commit -m squashed"),
	)
}
