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
	// formerName holds the old name of each renamed file.
	formerName map[string]string
}

// filesOf takes a commit that has its files.
func (j *Judge) filesOf(commit repo.Commit) changedFiles {
	return j.files.Get(commit.ID, func() changedFiles {
		files := changedFiles{isAdded: map[string]bool{}, formerName: map[string]string{}}
		for _, name := range commit.Added {
			files.isAdded[name] = true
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
		for former, name := range commit.Renamed {
			files.formerName[name] = former
		}
		return files
	})
}
