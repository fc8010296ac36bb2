package freeform

import (
	"slices"

	"github.com/handofflint/handofflint/engine/tree"
)

// startAfterTicks returns the first step left in the one list of open work whose only boxes are ticked ones, or nil.
// That is how tick leaves the list that the work follows, and a tick must not make the rest of it less sure.
func (m *mapper) startAfterTicks() (start *candidate) {
	seen := map[*place]bool{}
	for _, c := range m.candidates {
		if list := c.under.list; list == nil || seen[list] || c.under.isPast || !hasTickedBox(c.Node) {
			continue
		}
		seen[c.under.list] = true
		peers := c.peers()
		left := slices.IndexFunc(peers, func(p *candidate) bool { return p.role != closedEntry && p.role != doneEntry && p.role != routineEntry })
		if left < 0 || slices.ContainsFunc(peers, func(p *candidate) bool { return m.boxOf(p.Node) == tree.Unchecked }) {
			continue
		}
		if start != nil {
			return nil
		}
		start = peers[left]
	}
	return start
}

// isDetailOfTicked reports what stands under a ticked step, and has no open box of its own.
func (c *candidate) isDetailOfTicked() bool {
	for above := c.outer; above != nil; above = above.outer {
		if above.role == closedEntry && hasTickedBox(above.Node) {
			return c.boxOf(c.Node) != tree.Unchecked && !c.says.has(openWork)
		}
	}
	return false
}

func hasTickedBox(node *tree.Node) bool {
	return node.Box == tree.Checked || typedBox(node) == tree.Checked
}
