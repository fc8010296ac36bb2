package hook

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/engine/repo"
)

// projectOf returns the absolute root of the project that an agent is in. The event's folder follows the
// agent's cd, so one in a submodule or a nested clone still belongs to the session's project.
// A linked worktree is a project of its own.
func (h Hook) projectOf(event Event) string {
	folder := h.Options.Workspace.Root()
	home, ok := h.sessionProject(event)
	for at := folder; ok && at != filepath.Dir(at); at = filepath.Dir(at) {
		if at == home || isLinkedWorktree(at) {
			return at
		}
	}
	if root, ok := repo.Root(folder); ok {
		return root
	}
	return folder
}

// sessionProject returns the root of the project that the session started in, if the client says.
// A folder outside any repository may be a whole home, so it counts only if a note on it could be taken.
func (h Hook) sessionProject(event Event) (string, bool) {
	if !filepath.IsAbs(h.SessionFolder) {
		return "", false
	}
	folder, err := filepath.EvalSymlinks(h.SessionFolder)
	if err != nil {
		return "", false
	}
	if root, ok := repo.Root(folder); ok {
		return root, true
	}
	_, noted := readNote(event, folder)
	return folder, noted
}

// isLinkedWorktree reports a folder that "git worktree add" made. Its .git is a file that points at SHARED/worktrees/NAME.
func isLinkedWorktree(folder string) bool {
	link := filepath.Join(folder, ".git")
	if info, err := os.Stat(link); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := os.ReadFile(link)
	return err == nil && filepath.Base(filepath.Dir(strings.TrimSpace(string(data)))) == "worktrees"
}

// wayTo names an absolute folder from the agent's, as the files below it are to be named.
func (h Hook) wayTo(folder string) string {
	way, err := filepath.Rel(h.Options.Workspace.Root(), folder)
	if err != nil {
		return folder
	}
	return way
}
