package record

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestInvalidLifecycle(t *testing.T) {
	with := func(keys string, says ...string) ruletest.Case {
		return ruletest.Case{File: file, Text: opening + keys + body, Says: says}
	}
	ruletest.Run(t, invalidLifecycle,
		with("status: «completed»\ncompleted:\n", "add completed:"),
		with("status: ««superseded»»\n", "add superseded:", "add superseded_by:"),
		with("status: active\nresumed: «2026-03-09 13:59»\n", "before the record was created"),
		with("status: active\nresumed: 2026-03-09 14:00\n"),
		with("status: active\ncompleted: 2026-03-09 15:00\nsuperseded: 2026-03-09 16:00\nsuperseded_by: gone.md\n"),
		with("status: completed\ncompleted: yesterday\n"),
	)
}
