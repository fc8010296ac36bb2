package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnpushedCommit(t *testing.T) {
	ruletest.Run(t, unpushedCommit,
		writing("Commit: "+firstCommit+"\n"),
		writing("Commit: "+firstCommit+"\n", "remote add origin ../shop.git", "update-ref refs/remotes/origin/main HEAD"),
	)
}
