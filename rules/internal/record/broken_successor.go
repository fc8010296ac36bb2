package record

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var brokenSuccessor = &engine.Rule{
	Code:     "broken_successor",
	Summary:  "A superseded record leads to the one that replaces it",
	Tags:     []string{tag.Content, tag.Peers},
	Dialects: []handoff.Dialect{handoff.DialectRecord},
	Why: `Whoever opens a superseded record follows superseded_by to the live one. It is a path, a stem, a Markdown
link or a wikilink, and names a record beside this one or under archive/. The trail must not lead in a circle.`,
	Example: engine.Example{
		File:  file,
		Bad:   superseded + "superseded_by: handoff-2026-03-10-queue.md\n" + body,
		Good:  superseded + "superseded_by: " + laterFile + "\n" + body,
		Given: engine.Given{Files: []engine.File{{Name: laterFile, Text: active + body}}},
	},
	Check: func(pass *engine.Pass) {
		link := pass.Handoff.Record.SupersededBy
		// A reopened record's link is only history.
		if pass.Handoff.Status != handoff.Superseded || !link.Stated() {
			return
		}
		folder, self := pass.Folder()
		if folder == nil {
			return
		}
		trails := engine.PerFolder(pass, folder, followTrails)
		switch {
		case trails.next[self] == nil:
			pass.Report(link.Node, "no record beside this one or under archive/ is called %s; "+
				"write the file name of the record that replaces this one", prose.Quote(link.Text))
		case trails.circular[self]:
			pass.Report(link.Node, "superseded_by leads in a circle, by way of %s; "+
				"point one of these records at the live one, or make it active", prose.Quote(trails.next[self].Name))
		}
	},
}

// trails holds each superseded record's successor, and whether following them never ends.
type trails struct {
	next     map[*handoff.Peer]*handoff.Peer
	circular map[*handoff.Peer]bool
}

func followTrails(folder *engine.Folder) trails {
	t := trails{successors(folder), map[*handoff.Peer]bool{}}
	for i := range folder.Peers {
		var trail []*handoff.Peer
		peer := &folder.Peers[i]
		for ; peer != nil; peer = t.next[peer] {
			if _, seen := t.circular[peer]; seen {
				break
			}
			// So it stays if the trail comes back here.
			t.circular[peer], trail = true, append(trail, peer)
		}
		endless := t.circular[peer]
		for _, passed := range trail {
			t.circular[passed] = endless
		}
	}
	return t
}

func successors(folder *engine.Folder) map[*handoff.Peer]*handoff.Peer {
	named := map[string][]*handoff.Peer{}
	for i := range folder.Peers {
		if peer := &folder.Peers[i]; peer.Dialect == handoff.DialectRecord {
			named[stem(peer.Name)] = append(named[stem(peer.Name)], peer)
		}
	}
	next := map[*handoff.Peer]*handoff.Peer{}
	for i := range folder.Peers {
		peer := &folder.Peers[i]
		if peer.Status != handoff.Superseded {
			continue
		}
		// An archived record may bear the name of its successor.
		for _, candidate := range named[stem(peer.Successor)] {
			if next[peer] == nil || candidate != peer {
				next[peer] = candidate
			}
		}
	}
	return next
}
