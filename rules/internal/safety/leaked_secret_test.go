package safety

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestLeakedSecret(t *testing.T) {
	const token = "ghp_" + "k3Zr8Qw1Lm5Xc9Vb2Nn7Td4Hs6Jf0Pg8YuAe"
	ruletest.Run(t, leakedSecret,
		ruletest.Case{Text: "é «" + token + "»\n", Says: []string{"a GitHub token"}},
		ruletest.Case{Text: "| User | Password |\n|---|---|\n| admin | `«" + token[4:] + "»` |\n"},
		ruletest.Case{Text: "```\nexport TOKEN=«" + token + "»\n```\n"},
		ruletest.Case{File: "notes.json", Text: `{"note": "first\n«` + token + `»"}`},
		ruletest.Case{File: "notes.json", Text: `{"note": "«\u0067` + token[1:] + `»"}`},
		ruletest.Case{File: "packet.json", Text: `{"resume_token": "q7Xv2LmZ9tR4w8Kp"}`},
		ruletest.Case{File: "packet.json", Text: `{"resume_token": "«` + token + `»"}`},
	)
}
