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
func (d *Draft) NoteCheckout(folder string) (err error) {
	d.checkout, err = checkoutKeys(folder)
	return err
}

// checkoutKeys gives a key an empty text where there is nothing to note.
func checkoutKeys(folder string) ([]field, error) {
	repository, err := repo.Open(context.Background(), folder, repo.Options{})
	if errors.Is(err, repo.ErrNoRepository) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer repository.Close()
	branch, branchErr := repository.Branch()
	files, err := repository.Uncommitted()
	if err := errors.Join(branchErr, err); err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(name string) bool {
		_, isRecord := handoff.RecordDate(filepath.Base(name))
		return isRecord || filepath.Base(name) == atomicfile.LockName
	})
	const idLength = 12
	head := repository.Head()
	return []field{
		{branchKey, secret.Redact(branch)},
		{commitKey, head[:min(len(head), idLength)]},
		{uncommittedKey, secret.Redact(firstFiles(files))},
	}, nil
}

func firstFiles(names []string) string {
	const most = 20
	text := strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		text += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return strings.ToValidUTF8(text, "?")
}
