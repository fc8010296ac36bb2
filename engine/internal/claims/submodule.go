package claims

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

// submodules returns the folders of the repository's submodules.
func (v *verifier) submodules() []string {
	const largestList = 1 << 16
	list, _ := v.checkout.ReadFile(".gitmodules", largestList) // most repositories have none
	var folders []string
	for line := range strings.Lines(list) {
		key, folder, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) == "path" {
			folders = append(folders, strings.TrimSpace(folder))
		}
	}
	return folders
}

// mayBeInSubmodule says why a path proves nothing, if it starts at none of this repository's folders and may start at a submodule's root.
func (v *verifier) mayBeInSubmodule(name string) error {
	first, _, nested := strings.Cut(name, "/")
	if !nested || v.checkout.Exists(first) {
		return nil
	}
	for _, folder := range v.submodules() {
		if v.checkout.Exists(folder + "/" + name) {
			return errNoClaim
		}
		if v.checkout.Exists(folder) && !v.checkout.Exists(folder+"/.git") {
			return errors.New("it may lie in a submodule that is not checked out; run git submodule update --init")
		}
	}
	return nil
}

// namesSubmodule reports whether the document that holds a node speaks of a submodule, whose commits are not this repository's.
func (v *verifier) namesSubmodule(node *tree.Node) bool {
	for node.Parent != nil {
		node = node.Parent
	}
	return slices.ContainsFunc(v.submodules(), func(folder string) bool { return strings.Contains(node.Raw(), path.Base(folder)) })
}
