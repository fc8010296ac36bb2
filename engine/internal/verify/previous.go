package verify

import (
	"bytes"

	"github.com/handofflint/handofflint/engine/tree"
)

// LastDiffering returns the committed version of the handoff if it has changed since, and otherwise
// the one before its last change. It is nil if there is none.
func (r *Result) LastDiffering(file *tree.File) ([]byte, error) {
	head := r.Checkout.Head()
	if head == "" {
		return nil, nil
	}
	committed, err := r.Checkout.Content(head, r.Path, tree.MaxBytes+1)
	if committed == nil || !holdsText(committed, r.Path, file) {
		return committed, err
	}
	last, err := r.Checkout.LastChange(r.Path)
	if len(last.Parents) == 0 {
		return nil, err
	}
	return r.Checkout.Content(last.Parents[0], r.Path, tree.MaxBytes+1)
}

// holdsText reports whether data has a file's text. It is parsed only if its bytes differ, as they do with other line ends.
func holdsText(data []byte, name string, file *tree.File) bool {
	return bytes.Equal(data, file.Apply()) || tree.Parse(name, data).SameText(file)
}
