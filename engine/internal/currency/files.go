package currency

import (
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/repo"
)

// changedFiles sorts a commit's files once for all handoffs, as one commit may bring thousands of those.
type changedFiles struct {
	// work holds the files that are not named like handoffs, code those of them that are no documents, and addedWork the new ones.
	work, code, addedWork []string
	addedHandoffs         []string
	isAdded               map[string]bool
	added                 []string
	// isOldName holds the names that files were renamed from.
	isOldName map[string]bool
}

// filesOf takes a commit that has its files.
func (j *Judge) filesOf(commit repo.Commit) changedFiles {
	return j.files.Get(commit.ID, func() changedFiles {
		files := changedFiles{isAdded: map[string]bool{}, isOldName: map[string]bool{}}
		for _, change := range commit.Changes {
			if change.Kind == repo.Addition {
				files.added, files.isAdded[change.Path] = append(files.added, change.Path), true
			}
			if change.OldPath != "" {
				files.isOldName[change.OldPath] = true
			}
		}
		for _, name := range commit.Files {
			if find.NamedLikeHandoff(name) {
				if files.isAdded[name] {
					files.addedHandoffs = append(files.addedHandoffs, name)
				}
				continue
			}
			files.work = append(files.work, name)
			if !isDocument(name) {
				files.code = append(files.code, name)
			}
			if files.isAdded[name] {
				files.addedWork = append(files.addedWork, name)
			}
		}
		return files
	})
}
