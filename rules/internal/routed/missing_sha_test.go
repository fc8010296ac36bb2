package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestMissingSHA(t *testing.T) {
	pending := swap(evidence, "4f2a9c1", "`pending-dispatcher-commit`")
	ruletest.Run(t, missingSHA,
		c{Text: "¶" + claiming + body + evidence, Says: []string{"pending-dispatcher-commit"}},
		c{Text: claiming + "«scope_sha»:\n" + body + evidence},
		c{Text: approving + "close_type: story\nscope_sha: «\"\"»\n" + body + evidence},
		c{Text: claiming + "close_type: story\nscope_sha:\n" + body + pending},
		c{Text: approving + body + evidence},
		c{Text: swap(claiming, "backend", "planner") + body + evidence},
		c{Text: claiming + "scope_sha: HEAD\n" + body + evidence},
	)
}
