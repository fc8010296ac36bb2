package engine

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/dialect"
)

// Folder is a view of the tasks or records that lie together, for rules that
// compare documents. It is read once per run, when a rule first asks.
type Folder struct {
	// Peers is sorted by name, and includes the document being checked.
	Peers []Peer

	root   string
	shared memos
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
	Work      []string
	Successor string
}

// archive is the one subfolder that belongs to a folder of records.
const archive = "archive"

// Folder returns the view of the document's folder, and the document's own entry. A task sees
// the numbered files beside it; any other document sees the Markdown files beside it and under archive/.
// Both are nil for a document that is not on disk.
func (p *Pass) Folder() (*Folder, *Peer) {
	if !p.Document.onDisk {
		return nil, nil
	}
	type key struct {
		root  string
		tasks bool
	}
	absolute, c := p.Document.absolute, p.check
	at := key{filepath.Dir(absolute), p.Handoff.Task != nil}
	for above, depth := at.root, 0; !at.tasks && depth < 3; above, depth = filepath.Dir(above), depth+1 {
		if filepath.Base(above) == archive {
			at.root = filepath.Dir(above)
		}
	}
	folder := memoize(&c.run.folders, at, func() *Folder { return c.readFolder(at.root, at.tasks) })
	name, _ := relative(folder.root, absolute)
	if self := folder.Find(name); self != nil {
		return folder, self
	}
	return nil, nil
}

// Find returns the peer of that name, or nil.
func (f *Folder) Find(name string) *Peer {
	if i, ok := slices.BinarySearchFunc(f.Peers, name, func(peer Peer, name string) int { return strings.Compare(peer.Name, name) }); ok {
		return &f.Peers[i]
	}
	return nil
}

// PerFolder computes a value, such as an index or the cycles of a graph, once for each rule and folder.
func PerFolder[T any](pass *Pass, folder *Folder, compute func(*Folder) T) T {
	return memoize(&folder.shared, pass.step.rule, func() T { return compute(folder) })
}

func (c *check) readFolder(root string, tasks bool) *Folder {
	folder := &Folder{root: root}
	// The separator makes the walk follow a root that is a symlink. What cannot be listed holds no peer.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		name, _ := relative(root, path)
		switch _, numbered := dialect.TaskID(name); {
		case err != nil || name == ".":
		case entry.IsDir() && (tasks || name != archive && !strings.HasPrefix(name, archive+"/")):
			return fs.SkipDir
		case !entry.IsDir() && (tasks && numbered || !tasks && strings.HasSuffix(name, ".md")):
			folder.Peers = append(folder.Peers, Peer{Name: name})
		}
		return nil
	})
	slices.SortFunc(folder.Peers, func(a, b Peer) int { return strings.Compare(a.Name, b.Name) })
	inParallel(len(folder.Peers), func(i int) {
		peer := &folder.Peers[i]
		t := target{path: peer.Name, absolute: filepath.Join(root, peer.Name), profile: c.target.profile, onDisk: true}
		if model := c.run.linter.load(&t).Handoff; model != nil {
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
		p.Work, p.Successor = record.Work, record.Successor
	}
}
