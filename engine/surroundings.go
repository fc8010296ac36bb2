package engine

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/parallel"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/script"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/secret"
)

// This file has what a rule can learn of the project around its document.

// ProjectPath returns the document's path from the root of its project, with "/". The root is that of
// its repository, or else the folder of its configuration, or else the workspace's, or else its own folder.
func (d *Document) ProjectPath() string {
	_, name := d.locate()
	return name
}

func (d *Document) locate() (root, name string) {
	folder := workspace.Real(filepath.Dir(d.absolute))
	path := filepath.Join(folder, filepath.Base(d.absolute))
	pinned, _ := d.view.Pinned()
	repository, _ := d.view.Locate(d.absolute)
	for _, candidate := range [...]string{pinned, repository, d.configured, d.view.Root()} {
		if candidate == "" {
			continue
		}
		root = workspace.Real(candidate)
		if below, inside := workspace.Relative(root, path); inside {
			return root, below
		}
	}
	return folder, filepath.Base(path)
}

// ReadFile returns the text of a file of the document's project, with its secrets starred out. The path starts at the
// project's root, and an unsaved text counts. There is no text for a file that is missing, binary or larger than
// 1 MiB, or that lies in .git or outside the project, also through a symlink.
func (p *Pass) ReadFile(path string) (text string, ok bool) {
	return p.check.run.surroundingsOf(p.Document).read(path)
}

// Others yields the other readable handoffs that a search of the document's project finds, in the order of their paths,
// whichever files the run checks. They are read once per run, and shared. If the search fails, so does the rule.
func (p *Pass) Others() iter.Seq[*Document] {
	if p.check.screening {
		return func(func(*Document) bool) {} // they are screened as they are read, which would never end
	}
	all := p.check.run.surroundingsOf(p.Document).handoffs()
	p.Fail(all.err)
	own := p.Document.ProjectPath()
	return func(yield func(*Document) bool) {
		for _, other := range all.members {
			if other.path != own && !yield(other.document) {
				return
			}
		}
	}
}

// viewpoint is a project's root, and the policy through whose settings a locked rule sees it, or nil.
type viewpoint struct {
	root   string
	policy *project.Project
}

// surroundings is what one run has read of one project.
type surroundings struct {
	run *run
	viewpoint
	texts memo.Map[string, *string]
	// handoffs and scriptViews do their work when they are first called.
	handoffs    func() projectHandoffs
	scriptViews func() (*script.Handoffs, error)
}

type projectHandoffs struct {
	members []projectMember
	err     error
}

type projectMember struct {
	path     string // from the root
	document *Document
}

func (r *run) surroundingsOf(document *Document) *surroundings {
	root, _ := document.locate()
	from := viewpoint{root, document.policy}
	return r.surroundings.Get(from, func() *surroundings {
		s := &surroundings{run: r, viewpoint: from}
		s.handoffs = sync.OnceValue(s.findHandoffs)
		s.scriptViews = sync.OnceValues(s.viewsForScripts)
		return s
	})
}

func (s *surroundings) read(path string) (text string, ok bool) {
	known := s.texts.Get(path, func() *string {
		plain, found := s.run.view.TextInside(s.root, filepath.FromSlash(path))
		if !found {
			return nil
		}
		starred := secret.Redact(plain)
		return &starred
	})
	if known == nil {
		return "", false
	}
	return *known, true
}

func (s *surroundings) findHandoffs() projectHandoffs {
	// The search gets a run of its own, as it may meet configurations while other files are being checked.
	view := s.run.view
	r := s.run.runIn(view)
	r.search.Exclude = nil // the flag chooses what to check, not what the project holds
	if s.policy != nil {
		r.profiles.add(project.Place{}, s.run.profiles.byProject[s.policy])
		r.search.ProjectOf = func(string) (*project.Project, error) { return s.policy, nil }
	}
	if err := r.search.Under(view.Short(s.root)); err != nil {
		return projectHandoffs{err: err}
	}
	r.search.Sort(false)
	files := r.search.Found
	members := make([]projectMember, len(files))
	parallel.Each(view.Context, len(files), func(i int) {
		file := &files[i]
		document := r.load(file)
		leftOut := file.Doubt.Settle(document.File, document.Dialect, document.Handoff).LeftOut != ""
		if document.Handoff == nil || leftOut || file.LockedOnly {
			return
		}
		// A repository inside this one is a project of its own.
		if root, path := document.locate(); root == s.root {
			members[i] = projectMember{path, document}
		}
	})
	members = slices.DeleteFunc(members, func(member projectMember) bool { return member.document == nil })
	slices.SortFunc(members, func(a, b projectMember) int { return strings.Compare(a.path, b.path) })
	return projectHandoffs{members, view.Context.Err()}
}

func (s *surroundings) viewsForScripts() (*script.Handoffs, error) {
	all := s.handoffs()
	documents := make([]script.Document, len(all.members))
	for i, member := range all.members {
		documents[i] = member.document.forScripts()
	}
	return script.Share(documents), all.err
}
