package engine

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/parallel"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/secret"
)

// This file has what a rule can learn of the files around its document. Each is read once per run, when a rule first asks.

// ReadFile returns the text of a file of the document's project, with its secrets starred out. The path starts at the
// project's root, and an unsaved text counts. There is no text for a file that is missing, binary or larger than
// 1 MiB, or that lies in .git or outside the project, also through a symlink.
func (p *Pass) ReadFile(path string) (text string, ok bool) {
	r := p.check.run
	root, _ := p.Document.locate()
	known := r.texts.Get([2]string{root, path}, func() *string {
		plain, found := r.view.TextInside(root, filepath.FromSlash(path))
		if !found {
			return nil
		}
		return new(secret.Redact(plain))
	})
	if known == nil {
		return "", false
	}
	return *known, true
}

// IsHandoff reports whether a path's name and folders mark it as a handoff. Nothing is opened.
func (*Pass) IsHandoff(file string) bool { return find.NamedLikeHandoff(file) }

// Others yields the other readable handoffs that a search of the document's project finds, in the order of their paths,
// whichever files the run checks. They are shared. If the search fails, so does the rule.
func (p *Pass) Others() iter.Seq[*Document] {
	all, own := p.check.projectHandoffs(), p.Document.ProjectPath()
	p.Fail(all.err)
	return func(yield func(*Document) bool) {
		for _, other := range all.documents {
			if other.ProjectPath() != own && !yield(other) {
				return
			}
		}
	}
}

// projectKey is a project's root, and the policy through whose settings a locked rule sees it, or nil.
type projectKey struct {
	root   string
	policy *project.Project
}

type projectHandoffs struct {
	documents []*Document
	// forCustom holds the same, as a team's own rules take them.
	forCustom custom.Project
	err       error
}

func (c *check) projectHandoffs() *projectHandoffs {
	if c.screening {
		return &projectHandoffs{}
	}
	root, _ := c.document.locate()
	from := projectKey{root, c.policy}
	return c.run.handoffs.Get(from, func() *projectHandoffs { return c.run.findHandoffs(from) })
}

func (r *run) findHandoffs(from projectKey) *projectHandoffs {
	search, _ := r.newSearch()
	if from.policy != nil {
		search.ProjectOf = func(string) (*project.Project, error) { return from.policy, nil }
	}
	if err := search.Add(r.view.Short(from.root)); err != nil {
		return &projectHandoffs{err: err}
	}
	search.Sort()
	documents := make([]*Document, len(search.Files))
	parallel.Each(r.view.Context, len(documents), func(i int) {
		document := r.load(search.Files[i])
		// A repository inside this one is a project of its own.
		root, _ := document.locate()
		if document.Handoff != nil && document.content().LeftOut == "" && !document.source.LockedOnly && root == from.root {
			documents[i] = document
		}
	})
	all := &projectHandoffs{documents: slices.DeleteFunc(documents, func(d *Document) bool { return d == nil }), err: r.view.Context.Err()}
	slices.SortFunc(all.documents, func(a, b *Document) int { return strings.Compare(a.ProjectPath(), b.ProjectPath()) })
	for _, document := range all.documents {
		all.forCustom.Documents = append(all.forCustom.Documents, document.forCustom())
	}
	return all
}

// Folder is a view of the documents that lie together, for rules that compare them.
type Folder struct {
	// Peers is sorted by name, and includes the document being checked.
	Peers []handoff.Peer

	shared memo.Map[valueKey, anyAnswer]
}

// valueKey names the rule, or else the fact, that a folder keeps a value for.
type valueKey struct {
	code string
	fact anyFact
}

// folderKey names a view. Dialects whose peers are the Markdown files share one.
type folderKey struct {
	root    string
	dialect handoff.Dialect
}

// Folder returns the view of the document's folder, and the document's own entry. The document's
// dialect says which files belong to it. Both are nil if the document's name is not that of such a file.
func (p *Pass) Folder() (*Folder, *handoff.Peer) {
	if p.check.screening {
		return nil, nil
	}
	folder, name := p.check.run.folderOf(p.Document.source, p.Document.dialect)
	if self := folder.Find(name); self != nil {
		return folder, self
	}
	return nil, nil
}

// folderOf returns the peers that a dialect gives a file, and the file's name among them.
func (r *run) folderOf(file find.File, d *dialect.Dialect) (folder *Folder, name string) {
	key := folderKey{root: find.PeerFolder(file.Absolute, d)}
	if d.Named != nil {
		key.dialect = d.Name
	}
	name, _ = workspace.Relative(key.root, file.Absolute)
	return r.folders.Get(key, func() *Folder {
		names := find.Peers(r.view, key.root, d)
		read := &Folder{Peers: make([]handoff.Peer, len(names))}
		parallel.Each(r.view.Context, len(names), func(i int) {
			peer := find.File{Path: names[i], Absolute: filepath.Join(key.root, names[i]), Project: file.Project}
			read.Peers[i] = r.load(peer).Handoff.AsPeer(names[i])
		})
		return read
	}), name
}

// Find returns the peer of that name, or nil.
func (f *Folder) Find(name string) *handoff.Peer {
	i, ok := slices.BinarySearchFunc(f.Peers, name, func(peer handoff.Peer, name string) int { return strings.Compare(peer.Name, name) })
	if !ok {
		return nil
	}
	return &f.Peers[i]
}

// PerFolder computes a value, such as an index or the cycles of a graph, once for each rule, or [Fact], and folder.
func PerFolder[T any](pass *Pass, folder *Folder, compute func(*Folder) T) T {
	key := valueKey{fact: pass.check.computing}
	if key.fact == nil {
		key.code = pass.planned.rule.Code
	}
	known := folder.shared.Get(key, func() anyAnswer { return &answer[T]{value: compute(folder)} })
	return known.(*answer[T]).value
}

// Previous returns the version that the document replaces: the one that the run was
// given or, when verifying, the last committed one that differs. It is nil if there is no readable one.
func (p *Pass) Previous() *Document {
	c := p.check
	if c.previous == nil {
		c.previous = sync.OnceValues(p.readPrevious)
	}
	document, err := c.previous()
	p.Fail(err)
	return document
}

// PreviousIsNamed reports whether the run was given the previous version, rather than taking it from git.
func (p *Pass) PreviousIsNamed() bool { return p.check.run.options.Previous != "" }

func (p *Pass) readPrevious() (_ *Document, err error) {
	r := p.check.run
	earlier, data := p.Document.source, r.previous
	switch named := r.options.Previous; {
	case p.check.screening:
		return nil, nil
	case named != "":
		earlier.Absolute = r.view.Abs(named)
		// A copy such as HANDOFF.md.bak is read in the document's own syntax.
		if slices.Contains([]string{".md", ".json", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(named))) {
			earlier.Path = find.AsGiven(named)
		}
	case p.Repository != nil:
		data, err = claimsFact.Of(p).LastDiffering(p.File)
	}
	if data == nil || err != nil {
		return nil, err
	}
	if document := r.parse(earlier, data); document.Handoff != nil {
		return document, nil
	}
	return nil, nil
}
