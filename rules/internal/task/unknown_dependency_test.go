package task

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnknownDependency(t *testing.T) {
	ruletest.Run(t, unknownDependency,
		among("remove it from blocks", file(1, "completed", `"2", «"3"»`, ""), file(2, "pending", "", "")),
		among(`no task "02"`, file(1, "pending", "", `«"02"»`), file(2, "pending", "", "")),
		among("", file(1, "pending", "", `"2"`), engine.File{Name: "2.json", Text: "{"}),
		among("remove it from blockedBy", file(1, "pending", "", `«"2"»`), engine.File{Name: "2.json", Text: "[]"}),
	)
}
