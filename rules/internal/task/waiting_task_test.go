package task

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestWaitingTask(t *testing.T) {
	ruletest.Run(t, waitingTask,
		among("finish task 2", file(1, "pending", "", `«"2"», "3", "9"`), file(2, "in_progress", "", ""), file(3, "completed", "", "")),
		among("", file(1, "completed", "", `"2"`), file(2, "pending", "", "")),
		ruletest.Case{File: "loose.json", Text: second + pending + `"blocks": [], "blockedBy": [«"1"»]}`},
	)
}
