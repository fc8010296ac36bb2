package evidence

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/repo"
)

// taskFiles tells which files of a repository hold tasks. A task says what is to be done, so it never shows that it was.
type taskFiles struct {
	// folder is the list's own, from the repository's root, with a slash at its end.
	folder string
}

func taskFilesOf(repository *repo.Repository, tasksDir string) taskFiles {
	if resolved, err := filepath.EvalSymlinks(tasksDir); err == nil {
		tasksDir = resolved
	}
	// A list outside the repository gives "../", and one at its root "./". No tracked name starts with either.
	way, _ := filepath.Rel(repository.Dir(), tasksDir)
	return taskFiles{folder: filepath.ToSlash(way) + "/"}
}

// include reports a file in the list's folder, or one that is named like a file of any list, as a copy is.
func (t taskFiles) include(name string) bool {
	return strings.HasPrefix(name, t.folder) || isNamedLikeListFile(path.Base(name))
}

// isNamedLikeListFile takes 7.json, a backup such as 7.json.orig, and the file that holds a list's highest id.
func isNamedLikeListFile(name string) bool {
	afterID := strings.TrimLeft(name, "0123456789")
	isTask := afterID != name && strings.HasPrefix(strings.ToLower(afterID), ".json")
	return isTask || name == ".highwatermark"
}

// areAllOf reports a commit that changes tasks and nothing else. Where git cannot list its files, it is not known to.
func (t taskFiles) areAllOf(repository *repo.Repository, commit repo.Commit) bool {
	listed, err := repository.WithFiles(commit)
	if err != nil {
		return false
	}
	files := listed[0].Files
	isOther := func(name string) bool { return !t.include(name) }
	return len(files) > 0 && !slices.ContainsFunc(files, isOther)
}
