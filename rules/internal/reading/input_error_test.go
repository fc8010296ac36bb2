package reading

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestInputError(t *testing.T) {
	asJSON := func(text, says string) ruletest.Case {
		return ruletest.Case{File: "handoff.json", Text: text, Says: []string{says}}
	}
	ruletest.Run(t, inputError,
		asJSON("«»", "empty"),
		asJSON(`{"a": 1, «"a"»: 2}`, "duplicate key"),
		asJSON("{\"a\": 1«,»}", "trailing comma"),
		asJSON("{\n  «/»/ note\n}", "no comments"),
		asJSON(`{"a": «N»aN}`, "NaN"),
		asJSON(`{"a": «1e999»}`, "range"),
		asJSON(`{"a": "«\ud800»"}`, "surrogate"),
		asJSON(`{«'»a': 1}`, "double quotes"),
		asJSON(`{"a": 1«»`, "ends early"),
		asJSON("{}\n«{»}", "one value"),
		asJSON(strings.Repeat("[", 100)+"«[»"+strings.Repeat("]", 101), "nested more than 100"),
		ruletest.Case{File: "handoff.json", Text: strings.Repeat("[", 100) + strings.Repeat("]", 100)},
		ruletest.Case{Text: "«»" + strings.Repeat("a", tree.MaxBytes+1), Says: []string{"1 MiB"}},
		ruletest.Case{Text: "¶" + strings.Repeat(">", 101) + " a\n", Says: []string{"nested"}},
		ruletest.Case{Text: "```\n" + strings.Repeat(">", 500) + "\n```\n"},
		ruletest.Case{Text: "# Title\n¶caf\xe9\n", Says: []string{"save it as UTF-8"}},
		ruletest.Case{Text: "---\n\n# Handoff\n\nStatus: in progress\n\nIt streams now.\n\n---\n"},
		ruletest.Case{Text: "«---»\nowner: Ops\n\n# Title\n", Says: []string{"never closed"}},
		ruletest.Case{File: "notes.yaml", Text: "next: «fix: the \"retry\" loop»\n", Fixed: "next: \"fix: the \\\"retry\\\" loop\"\n"},
		ruletest.Case{Text: "---\nnext: fix: the retry loop\n---\n"},
		ruletest.Case{File: "handoff.yaml", Text: "owner: a\n«owner»: b\n", Says: []string{"duplicate key"}},
		ruletest.Case{File: "handoff.yaml", Text: "a: &a [«*a»]\n", Says: []string{"refers to itself"}},
		ruletest.Case{File: "handoff.yaml", Text: "a:\n¶\tb: 1\n", Says: []string{"tab"}},
		ruletest.Case{File: "handoff.yaml", Text: "¶" + sample.Valid + "---\nowner: Ops\n", Says: []string{"several YAML documents"}},
	)
}
