package task

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestOneSidedDependency(t *testing.T) {
	ruletest.Run(t, oneSidedDependency,
		among("", file(1, "pending", `"2"`, ""), file(2, "pending", "", `"1"`)),
		among(`add "1" to its blockedBy, or remove "2" here`, file(1, "pending", `«"2"»`, ""), file(2, "pending", `"1"`, "")),
		among(`add "1" to its blocks`, file(1, "pending", "", `«"2"»`), file(2, "pending", "", "")),
		among("", file(1, "pending", `"2", "3"`, ""), engine.File{Name: "2.json", Text: "{"}),
	)
}
