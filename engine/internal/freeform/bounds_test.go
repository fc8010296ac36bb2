package freeform

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/tree"
)

func TestNestedListsOfStepsAreReadWithinOneBound(t *testing.T) {
	const depth = 40
	text := strings.Repeat("<next_steps>\n", depth) + strings.Repeat("- Wire the refund hook\n", 5000) + strings.Repeat("</next_steps>\n", depth)
	m := newMapper(tree.Parse("HANDOFF.md", []byte(text)), nil)
	m.readLabelled()
	if m.stepsRead != maxStepsRead || len(m.NextSteps) != 5000 {
		t.Errorf("read %d entries, and took %d steps", m.stepsRead, len(m.NextSteps))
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
