package engine

import (
	"cmp"
	"path/filepath"
	"sync"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/reader"
	"github.com/handofflint/handofflint/engine/internal/reader/mask"
	"github.com/handofflint/handofflint/engine/internal/verify/cite"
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
	// Secrets holds the places in File.Text where the scanner found secrets.
	Secrets []secret.Secret

	view   *workspace.View
	source find.File
	// dialect is nil for a file that could not be opened.
	dialect   *dialect.Dialect
	leaks     mask.Leaks
	concealed concealed

	statements func() cite.Result
	// locate returns the root of the document's project, and its path from there.
	locate func() (root, name string)
}

// Citations returns the paths, commits and branches that the document speaks of.
func (d *Document) Citations() []handoff.Citation { return d.statements().Citations }

// Assertions returns what the document plainly says of its repository. Plans, conditions and examples are left out.
func (d *Document) Assertions() []handoff.Assertion { return d.statements().Assertions }

// ProjectPath returns the document's path from the root of its project, with "/". The root is that of
// its repository, or else the folder of its configuration, or else the workspace's, or else its own folder.
func (d *Document) ProjectPath() string {
	_, name := d.locate()
	return name
}

// Home returns the folder under which the document's project keeps its state: the root of its
// repository, or else the folder of its configuration, or else its own.
func (d *Document) Home() string { return config.Home(d.view, d.source.Absolute) }

// InRepository reports whether the document lies in a git repository. It starts no process.
func (d *Document) InRepository() bool {
	root, _ := d.view.Locate(d.source.Absolute)
	return root != ""
}

// content says whether the document has proved to be a handoff, where its name left a doubt.
func (d *Document) content() find.Content { return d.source.Doubt.Settle(d.File, d.Dialect, d.Handoff) }

func (d *Document) forCustom() custom.Document {
	return custom.Document{Path: d.Path, ProjectPath: d.ProjectPath, File: d.File, Handoff: d.Handoff, Citations: d.Citations}
}

// load reads a file in the dialect that the settings name, or else in the one that its content shows.
func (r *run) load(file find.File) *Document { return r.loadAs(file, r.dialectFor(file)) }

func (r *run) loadAs(file find.File, forced handoff.Dialect) *Document {
	if file.Fault != nil {
		return r.read(file, &tree.File{Fault: &tree.Fault{Message: file.Fault.Error()}}, forced, concealed{})
	}
	return r.screen(r.read(file, r.view.Parse(file.Path, file.Absolute), forced, concealed{}))
}

// parse is like load, for data that is not in the workspace.
func (r *run) parse(file find.File, data []byte) *Document {
	return r.screen(r.read(file, tree.Parse(file.Path, data), r.dialectFor(file), concealed{}))
}

func (r *run) dialectFor(file find.File) handoff.Dialect {
	return cmp.Or(r.options.Dialect, file.Project.DialectOf(file.Absolute), file.Project.DeclaredFor(file.Absolute))
}

func (r *run) read(file find.File, parsed *tree.File, forced handoff.Dialect, hidden concealed) *Document {
	result := reader.Read(reader.Input{
		View: r.view, Project: file.Project, Forced: forced,
		File: parsed, Name: filepath.Base(file.Path), Absolute: file.Absolute, Concealed: hidden.parts,
	})
	document := &Document{
		Path: file.Path, File: parsed, Handoff: result.Model, Secrets: result.Leaks.Places,
		view: r.view, source: file, dialect: result.Dialect, leaks: result.Leaks, concealed: hidden,
		locate: sync.OnceValues(func() (string, string) { return r.view.InProject(file.Absolute, file.Project.Root) }),
		statements: sync.OnceValue(func() cite.Result {
			if result.Model == nil {
				return cite.Result{}
			}
			return cite.Find(parsed, result.Model)
		}),
	}
	if result.Dialect != nil {
		document.Dialect = result.Dialect.Name
	}
	return document
}
