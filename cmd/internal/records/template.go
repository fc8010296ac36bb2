package records

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// template returns the template of a declared dialect, as it is.
func (k Keeper) template(dialect handoff.Dialect, draft Draft) (string, error) {
	settings, err := k.Linter.Settings(".")
	if err != nil {
		return "", err
	}
	text, isDeclared := settings.Templates[dialect]
	if !isDeclared {
		names := []string{"record", "handoff-v1", "packet", "routed"}
		for _, name := range slices.Sorted(maps.Keys(settings.Templates)) {
			names = append(names, string(name))
		}
		return "", fmt.Errorf("--dialect takes %s, not %q", prose.List(names, "or"), dialect)
	}
	if text == "" {
		return "", fmt.Errorf("the dialect %s has no template to print; name one under its key template", dialect)
	}
	given := references(draft) + draft.Objective + draft.State + draft.Evidence + draft.Next + draft.Owner
	if given != "" || len(draft.Blockers) > 0 {
		return "", errors.New("a template is printed as it is; leave out the flags that give text, and write it into the file")
	}
	return text, nil
}
