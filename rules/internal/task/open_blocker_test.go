package task

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestOpenBlocker(t *testing.T) {
	waiting, running, done := file(2, "pending", "", ""), file(3, "in_progress", "", ""), file(4, "completed", "", "")
	ruletest.Run(t, openBlocker,
		among("task 2, is not", file(1, "completed", "", `«"2"», "4", "9"`), waiting, done),
		among("task 3, is not", file(1, "completed", "", `«"3"»`), running),
		among("", file(1, "in_progress", "", `"2"`), waiting),
		among("", file(1, "completed", `"2"`, ""), waiting),
	)
}
