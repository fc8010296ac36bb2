package records

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// references returns each of the draft's references once, on one line.
func (d Draft) references() []string {
	var distinct []string
	seen := map[string]bool{}
	for _, reference := range d.References {
		reference = oneLine(reference)
		work := handoff.WorkReference(reference)
		if reference != "" && !seen[work] {
			seen[work] = true
			distinct = append(distinct, reference)
		}
	}
	return distinct
}

// referenceKeys returns the lines of frontmatter that hold the draft's references.
func (d Draft) referenceKeys() string {
	var scalars []string
	for _, reference := range d.references() {
		scalars = append(scalars, yamlScalar(reference))
	}
	if len(scalars) == 0 {
		return ""
	}
	keys := "reference: " + scalars[0] + "\n"
	if len(scalars) > 1 {
		keys += "references: [" + strings.Join(scalars[1:], ", ") + "]\n"
	}
	return keys
}

// spellings returns a reference and, if it is the path of a file, that path in full and from the project's root.
func spellings(reference string) []string {
	all := []string{reference}
	if !strings.ContainsAny(reference, `./\`) || !exists(reference) {
		return all
	}
	here, err := os.Getwd()
	if err != nil {
		return all
	}
	absolute := reference
	if !filepath.IsAbs(absolute) {
		absolute = filepath.Join(here, reference)
	}
	root, ok := repo.Root(here)
	if !ok {
		root = here
	}
	if fromRoot, err := filepath.Rel(root, absolute); err == nil {
		all = append(all, fromRoot)
	}
	return append(all, absolute)
}

// keysFor returns the keys that add references to a record without replacing one.
func keysFor(references []string, document *engine.Document) ([]field, error) {
	free := slices.DeleteFunc([]string{"reference", "references"}, func(name string) bool {
		old := document.File.Frontmatter.Get(name)
		return old != nil && old.Kind != tree.Null
	})
	inRecord := func(spelling string) bool {
		return slices.Contains(document.Handoff.Record.References, handoff.WorkReference(spelling))
	}
	missing := slices.DeleteFunc(slices.Clone(references), func(reference string) bool {
		return slices.ContainsFunc(spellings(reference), inRecord)
	})
	if len(missing) > len(free) {
		return nil, Refuse("nothing was written, as %s is the same work, but has other references; "+
			"add the new ones to its references by hand, or add --separate", document.Path)
	}
	var keys []field
	for i, reference := range missing {
		keys = append(keys, field{free[i], reference})
	}
	return keys, nil
}
