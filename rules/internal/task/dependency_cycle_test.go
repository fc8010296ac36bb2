package task

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestDependencyCycle(t *testing.T) {
	waiting := func(id, on int) engine.File { return file(id, "pending", "", fmt.Sprintf(`"%d"`, on)) }
	var ring []engine.File
	for id := 2; id <= 300; id++ {
		ring = append(ring, waiting(id, id%300+1))
	}
	ruletest.Run(t, dependencyCycle,
		among("1 -> 1;", file(1, "pending", "", `«"1"»`)),
		among("1 -> 1", engine.File{Name: "task.json", Text: file(1, "pending", "", `«"1"»`).Text}),
		among("1 -> 2 -> 3 -> 1;", file(1, "pending", "", `"4", «"2"»`), waiting(2, 3), waiting(3, 1), waiting(4, 9)),
		among("1 -> 2 -> 1;", file(1, "pending", `«"2"»`, ""), file(2, "pending", `"1"`, "")),
		among("1 -> 2 -> 3 -> 4 -> 5 -> 6 -> ... -> 1 (300 tasks", file(1, "pending", "", `«"2"»`), ring...),
		// Behind a cycle, and at the foot of a diamond.
		among("", waiting(1, 2), waiting(2, 3), waiting(3, 2)),
		among("", file(1, "pending", "", `"2", "3"`), waiting(2, 4), waiting(3, 4), file(4, "pending", "", "")),
	)
}

func TestCyclesAgreeWithAPlainSearch(t *testing.T) {
	const size = 7
	lists := rapid.SliceOfN(rapid.SliceOfN(rapid.StringMatching("[0-7]"), 0, 3), size, size)
	for seed := range 300 {
		edges, folder := lists.Example(seed), &engine.Folder{}
		blockers := map[string][]string{}
		for i, ids := range edges {
			blockers[strconv.Itoa(i)] = ids
			folder.Peers = append(folder.Peers, handoff.Peer{Name: strconv.Itoa(i) + extension, BlockedBy: ids})
		}
		g := newGraph(folder)
		for id, reached := range blockers {
			for range size {
				for _, other := range reached {
					reached = slices.Concat(reached, blockers[other])
				}
				reached = slices.Compact(slices.Sorted(slices.Values(reached)))
			}
			ids := g.cycleThrough(id).ids
			wrong := slices.Contains(reached, id) != (ids != nil) || ids != nil && (ids[0] != id || ids[len(ids)-1] != id)
			for i := 1; i < len(ids); i++ {
				wrong = wrong || !slices.Contains(blockers[ids[i-1]], ids[i])
			}
			if wrong {
				t.Fatalf("in %v, the cycle through %s is given as %q", edges, id, strings.Join(ids, " -> "))
			}
		}
	}
}
