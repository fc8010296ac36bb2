package handoff

import (
	"slices"
	"strings"
)

// Peer is what is kept of a document for the rules that compare it with the others in its folder.
type Peer struct {
	// Name is relative to the folder, as in "7.json" or "archive/handoff-2026-01-05-login.md".
	Name string
	// Dialect is empty when the file is unreadable.
	Dialect Dialect
	Status  Status

	// Of a task:
	Blocks, BlockedBy []string

	// Of a record; see [Record].
	Work, References []string
	Successor        string
}

// AsPeer copies the texts that it keeps, so that a large folder does not hold on to every document. The handoff may be nil.
func (h *Handoff) AsPeer(name string) Peer {
	if h == nil {
		return Peer{Name: name}
	}
	peer := Peer{Name: name, Dialect: h.Dialect, Status: Status(strings.Clone(string(h.Status)))}
	ids := func(values []Value) (texts []string) {
		for _, value := range values {
			texts = append(texts, strings.Clone(value.Text))
		}
		return texts
	}
	if h.Task != nil {
		peer.Blocks, peer.BlockedBy = ids(h.Task.Blocks), ids(h.Task.BlockedBy)
	}
	if h.Record != nil {
		peer.Work, peer.References, peer.Successor = h.Record.Work, h.Record.References, h.Record.Successor
	}
	return peer
}

// LinkedPeers returns the names of the files that the handoff leans on, from its folder.
func (h *Handoff) LinkedPeers() (names []string) {
	if h.Record != nil && h.Record.Successor != "" {
		names = append(names, h.Record.Successor)
	}
	if h.Task != nil {
		for _, id := range slices.Concat(h.Task.Blocks, h.Task.BlockedBy) {
			names = append(names, id.Text+".json")
		}
	}
	return names
}
