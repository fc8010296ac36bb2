package packet

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestMissingToken(t *testing.T) {
	ruletest.Run(t, missingToken,
		ruletest.Case{File: file, Text: "¶" + tokenless},
		ruletest.Case{File: file, Text: tokenless + "¶resume_token: \"\"\n"},
	)
}
