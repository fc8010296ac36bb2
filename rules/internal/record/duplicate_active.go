package record

import (
	"slices"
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
work when they share a reference. Unless each has references of its own, they also are when their objectives are equal,
or name the same issue or pull request. File names play no part, nor does a mention elsewhere in the text.`,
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
		active := engine.PerFolder(pass, folder, indexActive)
		for _, work := range pass.Handoff.Record.Work {
			for _, other := range active.sharing(pass.Handoff.Record, work) {
				if other != self {
					shared, value, _ := strings.Cut(work, " ")
					pass.Report(pass.Handoff.StatusText.Node, "%s is active too, with the same %s (%s); "+
						"merge the two, and close one with the command `supersede OLD NEW`", other.Name, shared, prose.Quote(value))
					return
				}
			}
		}
	},
}

// activeRecords holds a folder's active records under each entry of their work: all of them,
// those that declare the entry as a reference, and those that declare no reference.
type activeRecords struct{ all, declaring, unreferenced map[string][]*handoff.Peer }

func indexActive(folder *engine.Folder) activeRecords {
	active := activeRecords{map[string][]*handoff.Peer{}, map[string][]*handoff.Peer{}, map[string][]*handoff.Peer{}}
	for i := range folder.Peers {
		peer := &folder.Peers[i]
		if peer.Status != handoff.InProgress {
			continue
		}
		for _, work := range peer.Work {
			active.all[work] = append(active.all[work], peer)
			if len(peer.References) == 0 {
				active.unreferenced[work] = append(active.unreferenced[work], peer)
			} else if slices.Contains(peer.References, work) {
				active.declaring[work] = append(active.declaring[work], peer)
			}
		}
	}
	return active
}

// sharing returns records that an entry ties to a record, perhaps with that record itself. Two tickets may well have one objective.
func (a activeRecords) sharing(record *handoff.Record, work string) []*handoff.Peer {
	switch {
	case len(record.References) == 0:
		return a.all[work]
	case slices.Contains(record.References, work) && len(a.unreferenced[work]) == 0:
		return a.declaring[work]
	}
	return a.unreferenced[work]
}
