package engine

import (
	"path/filepath"
	"sync"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/cite"
	"github.com/handofflint/handofflint/engine/internal/mask"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/reader"
	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// Document is a loaded handoff. Its secrets are starred out as it is loaded,
// in the text, the tree and the model alike, so no rule or output can show one.
type Document struct {
	// Path is the name as given, with "/".
	Path    string
	File    *tree.File
	Dialect handoff.Dialect
	// Handoff is nil when nothing could be read; File.Fault then says why.
	Handoff *handoff.Handoff
	// Secrets holds the places in File.Text where secrets were.
	Secrets []secret.Secret

	view     *workspace.View
	absolute string
	// configured is the folder of the configuration that governs the file.
	configured string
	// dialect is nil for a file that could not be opened.
	dialect   *dialect.Dialect
	leaks     mask.Leaks
	concealed concealed
	// policy is set where the document was read for that policy's locked rules.
	policy *project.Project

	read  sync.Once
	cited cite.Result
}

// Citations returns the paths, commits and branches that the document speaks of.
func (d *Document) Citations() []handoff.Citation { return d.statements().Citations }

// Assertions returns what the document plainly says of its repository. Plans, conditions and examples are left out.
func (d *Document) Assertions() []handoff.Assertion { return d.statements().Assertions }

func (d *Document) statements() cite.Result {
	d.read.Do(func() {
		if d.Handoff != nil {
			d.cited = cite.Find(d.File, d.Handoff)
		}
	})
	return d.cited
}

// load reads a file as the settings say, or as its content does.
func (r *run) load(file *search.File) *Document { return r.loadAs(file, r.forcedDialect(file)) }

func (r *run) loadAs(file *search.File, forced handoff.Dialect) *Document {
	if file.Fault != nil {
		return r.read(file, &tree.File{Fault: &tree.Fault{Message: file.Fault.Error()}}, forced)
	}
	return r.read(file, r.view.Parse(file.Path, file.Absolute), forced)
}

func (r *run) read(file *search.File, parsed *tree.File, forced handoff.Dialect) *Document {
	return r.screen(file, r.readConcealing(file, parsed, forced, concealed{}))
}

func (r *run) readConcealing(file *search.File, parsed *tree.File, forced handoff.Dialect, hidden concealed) *Document {
	result := reader.Read(reader.Input{
		View: r.view, Project: file.Project, Dialects: r.dialectsOf(file.Project), Forced: forced,
		File: parsed, Name: filepath.Base(file.Path), Absolute: file.Absolute, Concealed: hidden.parts,
	})
	document := &Document{
		Path: file.Path, File: parsed, Handoff: result.Model, Secrets: result.Leaks.Places,
		view: r.view, absolute: file.Absolute, configured: file.Project.Root, dialect: result.Dialect, leaks: result.Leaks, concealed: hidden,
	}
	if result.Dialect != nil {
		document.Dialect = result.Dialect.Name
	}
	return document
}
