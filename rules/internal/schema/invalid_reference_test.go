package schema

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestInvalidReference(t *testing.T) {
	input := func(entry string, says ...string) ruletest.Case {
		return ruletest.Case{File: sample.File, Text: strings.Replace(sample.Valid, "inputs: []", "inputs: ["+entry+"]", 1), Says: says}
	}
	ruletest.Run(t, invalidReference,
		input("«{label: a, path: b, url: c}»", "both path and url"),
		input("«{label: a}»", "lacks path or url"),
		input("{label: a, path: «docs/Aux.txt»}", "reserves"),
		input(`{label: a, path: «"https://a.example"»}`, "under the key url"),
		input(`{label: a, url: «"https://a.example:0"»}`, "port"),
		input(`{label: a, url: «"https://a.example／b"»}`, "host"),
		input(`{label: a, url: "https://[::1]:8080/100%"}`),
		input("{label: a, path: out/ghp_"+"k3Zr8Qw1Lm5Xc9Vb2Nn7Td4Hs6Jf0Pg8YuAe}"),
	)
}
