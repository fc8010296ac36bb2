package records

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/secret"
)

// The keys under which a record notes where the work stands in git.
const (
	branchKey      = "branch"
	commitKey      = "commit"
	uncommittedKey = "uncommitted"
)

// NoteCheckout adds the branch, the commit and the uncommitted files of the repository that holds a folder, if one does.
// A key has an empty text where there is nothing to note.
func (d *Draft) NoteCheckout(folder string) error {
	repository, err := repo.Open(context.Background(), folder, repo.Options{})
	if errors.Is(err, repo.ErrNoRepository) {
		return nil
	}
	if err != nil {
		return err
	}
	defer repository.Close()
	branch, branchErr := repository.Branch()
	files, err := repository.Uncommitted()
	if err := errors.Join(branchErr, err); err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(name string) bool {
		_, isRecord := handoff.RecordDate(filepath.Base(name))
		return isRecord || filepath.Base(name) == atomicfile.LockName
	})
	const idLength = 12
	head := repository.Head()
	d.checkout = []field{
		{branchKey, secret.Redact(branch)},
		{commitKey, head[:min(len(head), idLength)]},
		{uncommittedKey, secret.Redact(firstFiles(files))},
	}
	return nil
}

func firstFiles(names []string) string {
	const most = 20
	text := strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		text += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return strings.ToValidUTF8(text, "?")
}
