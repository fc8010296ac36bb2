package record

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var duplicateActive = &engine.Rule{
	Code:     "duplicate_active",
	Summary:  "Each piece of work has one active record",
	Tags:     []string{tag.Content, tag.Peers},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectRecord},
	Why: `With two active records of one piece of work, the receiver may read the wrong one. Records are of the same
work when they share an issue, a pull request or a reference key, or when their objectives are equal. File names play no part.`,
	Example: engine.Example{
		File: file, Bad: active + body, Good: superseded + "superseded_by: " + laterFile + "\n" + body,
		Given: engine.Given{Files: []engine.File{{Name: laterFile, Text: active + body}}},
	},
	Check: func(pass *engine.Pass) {
		if pass.Handoff.Status != handoff.InProgress || len(pass.Handoff.Record.Work) == 0 {
			return
		}
		folder, self := pass.Folder()
		if folder == nil {
			return
		}
		byWork := engine.PerFolder(pass, folder, activeByWork)
		for _, work := range pass.Handoff.Record.Work {
			for _, other := range byWork[work] {
				if other != self {
					shared, value, _ := strings.Cut(work, " ")
					pass.Report(pass.Handoff.StatusText.Node, "%s is active too, with the same %s (%s); "+
						"merge the two, and close one with `handofflint supersede OLD NEW`", other.Name, shared, prose.Quote(value))
					return
				}
			}
		}
	},
}

func activeByWork(folder *engine.Folder) map[string][]*engine.Peer {
	byWork := map[string][]*engine.Peer{}
	for i := range folder.Peers {
		if peer := &folder.Peers[i]; peer.Status == handoff.InProgress {
			for _, work := range peer.Work {
				byWork[work] = append(byWork[work], peer)
			}
		}
	}
	return byWork
}
