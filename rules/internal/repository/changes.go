package repository

import (
	"errors"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

func sameIn(repository *repo.Repository, name, one, other string) (bool, error) {
	first, firstErr := repository.ContentID(one, name)
	second, secondErr := repository.ContentID(other, name)
	return first == second, errors.Join(firstErr, secondErr)
}

// changesTo returns the commits that changed each of the files, oldest first.
func changesTo(files []handoff.Claim, newestFirst []repo.Commit) map[string][]*repo.Commit {
	changes := make(map[string][]*repo.Commit, len(files))
	for _, file := range files {
		changes[file.Target] = nil
	}
	for i := range slices.Backward(newestFirst) {
		for _, name := range newestFirst[i].Files {
			if earlier, cited := changes[name]; cited {
				changes[name] = append(earlier, &newestFirst[i])
			}
		}
	}
	return changes
}
