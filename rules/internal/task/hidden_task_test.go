package task

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestHiddenTask(t *testing.T) {
	plain := file(1, "pending", "", "").Text
	internal := func(value string) ruletest.Case {
		return ruletest.Case{File: "1.json", Text: strings.Replace(plain, "{", `{"metadata": {"_internal": `+value+"}, ", 1)}
	}
	ruletest.Run(t, hiddenTask,
		// The mark takes no column, so the id is put on a line of its own.
		ruletest.Case{File: "1.json", Text: "\uFEFF" + strings.Replace(plain, `"1"`, "\n"+`«"1"»`, 1), Says: []string{"byte order mark"}},
		internal("«true»"), internal("«1»"), internal(`«"false"»`),
		internal("false"), internal("0"), internal(`""`), internal("null"),
	)
}
