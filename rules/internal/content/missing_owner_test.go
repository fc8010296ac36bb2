package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestMissingOwner(t *testing.T) {
	ruletest.Run(t, missingOwner, markdown("¶Owner: none\n", "¶# Exports\n\n## Tables\n\n- Owner: the ledger table\n", "Date: 2026-03-10 | Owner: Ops\n")...)
}
