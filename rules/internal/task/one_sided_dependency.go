package task

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var oneSidedDependency = &engine.Rule{
	Code:     "one_sided_dependency",
	Summary:  "Both tasks of a dependency list it",
	Tags:     []string{tag.Content, tag.Peers},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectTask},
	Why: `A dependency is written twice: under blocks in one task, and under blockedBy in the other.
Only blockedBy holds a task back, so with half an edge the list shows one order and runs in another.`,
	Example: engine.Example{
		File:  "1.json",
		Bad:   first + pending + blocksSecond,
		Good:  first + pending + noEdges,
		Given: engine.Given{Files: []engine.File{{Name: "2.json", Text: second + pending + noEdges}}},
	},
	Check: func(pass *engine.Pass) {
		folder, self := pass.Folder()
		if folder == nil {
			return
		}
		listed, own := engine.PerFolder(pass, folder, listedEdges), idOf(self)
		wantListed := func(ids []handoff.Value, opposite string) {
			for _, id := range ids {
				if id.Text != own && find(folder, id.Text) != nil && !listed[edge{id.Text, opposite, own}] {
					pass.Report(id.Node, "task %s does not list this one; add %q to its %s, or remove %[1]q here", id.Text, own, opposite)
				}
			}
		}
		wantListed(pass.Handoff.Task.Blocks, "blockedBy")
		wantListed(pass.Handoff.Task.BlockedBy, "blocks")
	},
}

// edge says that a task lists an id under a key.
type edge struct{ task, key, id string }

func listedEdges(folder *engine.Folder) map[edge]bool {
	listed := make(map[edge]bool, 2*len(folder.Peers))
	for i := range folder.Peers {
		peer := &folder.Peers[i]
		for _, id := range peer.Blocks {
			listed[edge{idOf(peer), "blocks", id}] = true
		}
		for _, id := range peer.BlockedBy {
			listed[edge{idOf(peer), "blockedBy", id}] = true
		}
	}
	return listed
}
