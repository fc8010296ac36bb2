package find

import (
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/repo"
)

// ignoredByGit reports whether the repository's own ignore files take a folder, or all that is in it.
// It reads them itself, because the plain check starts no process.
func ignoredByGit(view *workspace.View, folder string) bool {
	root, ok := repo.Root(filepath.Dir(folder))
	if !ok {
		return false
	}
	// The nearest file that speaks of the folder decides.
	for above := filepath.Dir(folder); ; above = filepath.Dir(above) {
		if ignored, decided := ask(view, filepath.Join(above, ".gitignore"), above, folder); decided {
			return ignored
		}
		if above == root {
			ignored, _ := ask(view, filepath.Join(root, ".git", "info", "exclude"), root, folder)
			return ignored
		}
	}
}

// ask returns what the last fitting pattern of an ignore file says. Its patterns start at base.
func ask(view *workspace.View, file, base, folder string) (ignored, decided bool) {
	name, _ := workspace.Relative(base, folder)
	data, _ := view.Read(file) // most folders have no such file
	for line := range strings.Lines(string(data)) {
		pattern, keeps := strings.CutPrefix(strings.TrimSpace(line), "!")
		if pattern == "" || pattern[0] == '#' {
			continue
		}
		if _, fits := config.GlobDecides(pattern, name); fits || pattern == name+"/*" || pattern == "/"+name+"/*" {
			ignored, decided = !keeps, true
		}
	}
	return ignored, decided
}
