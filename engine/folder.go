package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/parallel"
	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// Folder is a view of the documents that lie together, for rules that
// compare documents. It is read once per run, when a rule first asks.
type Folder struct {
	// Peers is sorted by name, and includes the document being checked.
	Peers []Peer

	shared memo.Map[asker, anyAnswer]
}

// asker is the rule, or else the fact, that a folder keeps a value for.
type asker struct {
	rule *Rule
	fact anyFact
}

// Peer is what a folder's view keeps of one file.
type Peer struct {
	// Name is relative to the folder, as in "7.json" or "archive/handoff-2026-01-05-login.md".
	Name string
	// Dialect is empty when the file is unreadable.
	Dialect handoff.Dialect
	Status  handoff.Status
	// Of a task:
	Blocks, BlockedBy []string
	// Of a record; see [handoff.Record].
	Work, References []string
	Successor        string
}

// folderKey names a view. Dialects with the default peers share one.
type folderKey struct {
	root    string
	dialect handoff.Dialect
}

// Folder returns the view of the document's folder, and the document's own entry. The document's
// dialect says which files belong to it. Both are nil if the document's name is not that of such a file.
func (p *Pass) Folder() (*Folder, *Peer) {
	c, document := p.check, p.Document
	if c.screening {
		return nil, nil
	}
	peers := document.dialect.Neighbours()
	key := folderKey{root: homeFolder(document.absolute, peers.Archive)}
	if document.dialect.Peers.Named != nil {
		key.dialect = document.Dialect
	}
	folder := c.run.folders.Get(key, func() *Folder { return c.readFolder(key.root, peers) })
	name, _ := workspace.Relative(key.root, document.absolute)
	self := folder.Find(name)
	if self == nil {
		return nil, nil
	}
	return folder, self
}

// homeFolder returns a file's folder or, for one in an archive, the folder that holds the archive.
func homeFolder(file, archive string) string {
	const deepest = 3
	home := filepath.Dir(file)
	above := home
	for range deepest {
		if filepath.Base(above) == archive {
			home = filepath.Dir(above)
		}
		above = filepath.Dir(above)
	}
	return home
}

// Find returns the peer of that name, or nil.
func (f *Folder) Find(name string) *Peer {
	i, ok := slices.BinarySearchFunc(f.Peers, name, func(peer Peer, name string) int { return strings.Compare(peer.Name, name) })
	if !ok {
		return nil
	}
	return &f.Peers[i]
}

// PerFolder computes a value, such as an index or the cycles of a graph, once for each rule, or [Fact], and folder.
func PerFolder[T any](pass *Pass, folder *Folder, compute func(*Folder) T) T {
	key := asker{fact: pass.check.computing}
	if key.fact == nil {
		key.rule = pass.step.rule
	}
	known := folder.shared.Get(key, func() anyAnswer { return &answer[T]{value: compute(folder)} })
	return known.(*answer[T]).value
}

func (c *check) readFolder(root string, peers dialect.Peers) *Folder {
	folder := &Folder{}
	for _, name := range search.Peers(c.run.view, root, peers) {
		folder.Peers = append(folder.Peers, Peer{Name: name})
	}
	parallel.Each(c.run.view.Context, len(folder.Peers), func(i int) {
		peer := &folder.Peers[i]
		file := search.File{Path: peer.Name, Absolute: filepath.Join(root, peer.Name), Project: c.file.Project}
		if model := c.run.load(&file).Handoff; model != nil {
			peer.keep(model)
		}
	})
	return folder
}

// keep copies its texts, so that the view does not hold on to every document.
func (p *Peer) keep(model *handoff.Handoff) {
	p.Dialect, p.Status = model.Dialect, handoff.Status(strings.Clone(string(model.Status)))
	ids := func(values []handoff.Value) (texts []string) {
		for _, value := range values {
			texts = append(texts, strings.Clone(value.Text))
		}
		return texts
	}
	if task := model.Task; task != nil {
		p.Blocks, p.BlockedBy = ids(task.Blocks), ids(task.BlockedBy)
	}
	if record := model.Record; record != nil {
		p.Work, p.References, p.Successor = record.Work, record.References, record.Successor
	}
}
