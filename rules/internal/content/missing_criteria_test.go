package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestMissingCriteria(t *testing.T) {
	ruletest.Run(t, missingCriteria, markdown("¶## To do\n\n- [ ] Replay the export\n", "¶## Definition of done\n", "Done when: the totals match\n")...)
}
