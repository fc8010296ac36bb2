package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestMissingObjective(t *testing.T) {
	ruletest.Run(t, missingObjective, markdown("¶# Exports\n\n## Goal\n\n", "¶Goal: TBD\n", "## Summary\n\nThe exports move to the queue.\n")...)
}
