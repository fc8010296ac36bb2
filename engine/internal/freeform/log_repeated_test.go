package freeform

import (
	"slices"
	"testing"
)

func TestALogThatRepeatsOneHeading(t *testing.T) {
	const old, newest = "Next steps\n\n1. Order a reader\n\n", "Next steps\n\n1. Wire the refund hook\n\n"
	const stuck = "Blockers\n\n- No reader\n\n"
	for name, text := range map[string]string{
		"nested":       "# Till\n\n## Autosave\n\n### " + stuck + "### " + old + "## Autosave\n\n### " + newest,
		"titles":       "# Handoff\n\n## " + old + "## " + stuck + "# Handoff\n\n## " + newest,
		"flat":         "# Till\n\n## State\n\nNew.\n\n## " + stuck + "## " + old + "## State\n\nIt prints.\n\n## " + newest,
		"only steps":   "# Till\n\n## " + old + "## " + newest,
		"dated asides": "# Till\n\n## Autosave (2026-03-02)\n\n### " + newest + "## Autosave (2026-03-01)\n\n### " + old,
		"dated lines":  "# Till\n\n## Autosave\n\n2026-03-02\n\n### " + newest + "## Autosave\n\n2026-03-01\n\n### " + old,
	} {
		h := read(text)
		if steps := texts(h.NextSteps); !slices.Equal(steps, []string{"Wire the refund hook"}) || len(h.Blockers) > 0 {
			t.Errorf("%s: steps %q, %d blockers", name, steps, len(h.Blockers))
		}
	}
	if h := read("# Till\n\n## " + old + "## " + stuck + "## " + newest); len(h.Blockers) != 1 {
		t.Error("a blocker between two lists of steps is lost")
	}
	if h := read("# Till\n\n## Notes\n\nA.\n\n## " + newest + "## Notes\n\nB.\n"); len(h.Entries) > 0 {
		t.Error("two sections of notes make a log")
	}
}
