package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnclosedFence(t *testing.T) {
	ruletest.Run(t, unclosedFence, markdown(
		"«~~~»\ncode\n```\n", "«````md»\n```\ncode\n```\n", "```\ncode\n```", "```\n```\n", "```\ncode\n\n\n```\n",
		"> ```\n> code\n> ```\n", "- a\n  ```\n  code\n  ```\n", "    indented\n", "Text.\n\n```\n",
	)...)
}
