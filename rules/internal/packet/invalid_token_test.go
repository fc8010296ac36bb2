package packet

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestInvalidToken(t *testing.T) {
	with := func(token string, says ...string) ruletest.Case {
		return ruletest.Case{File: file, Text: tokenless + "resume_token: " + token + "\n", Says: says}
	}
	ruletest.Run(t, invalidToken,
		with("aB3_-678"), with(strings.Repeat("a", 128)), with("01234567"), with(`""`),
		with("3f2b8c1e-5a47-4d09-9c6e-7b1a2d3e4f50"),
		with("«abcdefg»", "shorter than 8"),
		with("«"+strings.Repeat("a", 129)+"»", "longer than 128"),
		with("«two words here»", "other characters"),
		with("«übergabe-0001»", "other characters"),
		with("«ghp_"+"R7kQ2mX9vL4tZ8bN1cW6yH3jD5fS0aPeGu2K»", "looks like a credential"),
	)
}
