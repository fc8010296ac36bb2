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
	routine := "git pull" + strings.Repeat(" and run git pull", 7)
	for last, want := range map[string]string{" and run git pull": "Tell sales", " and wire the hook": routine + " and wire the hook"} {
		steps := texts(read("## Next steps\n\n1. " + routine + last + "\n2. Tell sales\n").NextSteps)
		if len(steps) == 0 || steps[0] != want {
			t.Errorf("got %q, want %q first", steps, want)
		}
	}
}
