package main

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestSecureLinks(t *testing.T) {
	ruletest.Run(t, secureLinks,
		ruletest.Case{Text: "See «http://wiki.example/»a and «http://wiki.example/»b.\n", Fixed: "See https://wiki.example/a and https://wiki.example/b.\n"},
		ruletest.Case{File: "handoff.json", Text: `{"inputs": [{"label": "design", "url": "«http://wiki.example/»cache"}]}`},
		ruletest.Case{Text: "See http://wiki.example.org/a.\n"},
	)
}
