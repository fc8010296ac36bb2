package routed

import (
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// lookalike returns a bullet that was perhaps meant to have the label, or nil.
func lookalike(block *handoff.Block, label string, known []string) *tree.Node {
	const maxTried = 100
	for _, bullet := range block.Bullets[:min(len(block.Bullets), maxTried)] {
		_, near := prose.Nearest(bullet.Label, []string{label})
		if near && !slices.Contains(known, bullet.Label) {
			return bullet.Node
		}
	}
	return nil
}
