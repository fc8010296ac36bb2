package verify

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// mayBeInSubmodule says why a path proves nothing, if it starts at none of this repository's folders and may start at a submodule's root.
func (v *verifier) mayBeInSubmodule(name string) error {
	first, _, nested := strings.Cut(name, "/")
	if !nested || v.checkout.Exists(first) {
		return nil
	}
	folders, err := v.checkout.Submodules()
	for _, folder := range folders {
		if v.checkout.Exists(folder + "/" + name) {
			return errNoClaim
		}
		if v.checkout.Exists(folder) && !repo.IsRoot(filepath.Join(v.checkout.Dir(), folder)) {
			return errors.New("it may lie in a submodule that is not checked out; run git submodule update --init")
		}
	}
	return err
}

// namesSubmodule reports whether the document that holds a node speaks of a submodule, whose commits are not this repository's.
func (v *verifier) namesSubmodule(node *tree.Node) bool {
	for node.Parent != nil {
		node = node.Parent
	}
	return v.speaksOfSubmodule.Get(node, func() bool {
		folders, err := v.checkout.Submodules()
		return err != nil || slices.ContainsFunc(folders, func(folder string) bool { return strings.Contains(node.Raw(), path.Base(folder)) })
	})
}
