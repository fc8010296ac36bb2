package freeform

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/handoff"
)

func TestNestedListsOfStepsGiveEachStepOnce(t *testing.T) {
	const depth, count = 40, 2_000
	h := read(strings.Repeat("<next_steps>\n", depth) + strings.Repeat("- Wire the refund hook\n", count) + strings.Repeat("</next_steps>\n", depth))
	if len(h.NextSteps) != count {
		t.Errorf("took %d steps", len(h.NextSteps))
	}
}

func TestLongTextIsReadToItsEnd(t *testing.T) {
	for name, text := range map[string]string{
		"a status": "Status: " + strings.Repeat("done, ", 100) + "on hold\n",
		"a list":   "## Blockers\n\n" + strings.Repeat("- [x] a\n", 10_001) + "- No card reader\n",
	} {
		if h := read(text); h.Status != handoff.Blocked {
			t.Errorf("%s gives %q", name, h.Status)
		}
	}
}

func TestARoutineMayHaveManySequels(t *testing.T) {
	m, routine := newMapper(nil, nil), "git pull"+strings.Repeat(" and run git pull", 7)
	if !m.isRoutine(routine+" and run git pull") || m.isRoutine(routine+" and wire the hook") {
		t.Error("the last sequel does not decide")
	}
}
