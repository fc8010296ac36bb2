package task

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestStaleDependency(t *testing.T) {
	done, running := file(2, "completed", "", ""), file(3, "in_progress", "", "")
	ruletest.Run(t, staleDependency,
		among("task 2 is completed", file(1, "pending", "", `«"2"», "3", "4"`), done, running),
		among("", file(1, "completed", "", `"2"`), done),
		among("", file(1, "pending", `"2"`, ""), done),
	)
}
