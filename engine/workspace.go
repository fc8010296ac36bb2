package engine

import "github.com/handofflint/handofflint/engine/internal/workspace"

// Workspace is a root folder, with unsaved texts laid over it. Relative paths start at the root.
// A linter reads documents, configuration and scripts through it, so an unsaved text is judged as
// it would be once saved. It is safe for concurrent use; a check sees the texts that there were at its start.
type Workspace struct{ files *workspace.Workspace }

// NewWorkspace returns the workspace of a folder, which must exist.
func NewWorkspace(root string) (*Workspace, error) {
	files, err := workspace.New(root)
	if err != nil {
		return nil, err
	}
	return &Workspace{files}, nil
}

// Root returns the absolute path of the folder, without symlinks.
func (w *Workspace) Root() string { return w.files.Root() }

// Abs returns the absolute form of a path, as a linter would open it.
func (w *Workspace) Abs(path string) string { return w.files.Abs(path) }

// SetText lays a copy of a text over a file, which need not exist.
func (w *Workspace) SetText(path string, text []byte) { w.files.SetText(path, text) }

// DropText takes a file's unsaved text away, so that what is on disk counts again.
func (w *Workspace) DropText(path string) { w.files.DropText(path) }

// InProject returns a copy in which a folder is the project of every file, whatever lies around it.
// A fixture needs that: its project is a folder deep inside another.
func (w *Workspace) InProject(folder string) *Workspace {
	files := w.files.Clone()
	files.Project = workspace.Real(w.Abs(folder))
	return &Workspace{files}
}

// Committing returns a copy for a pre-commit hook: when verifying, what is staged counts as committed.
func (w *Workspace) Committing() *Workspace {
	files := w.files.Clone()
	files.Committing = true
	return &Workspace{files}
}
