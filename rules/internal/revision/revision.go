// Package revision holds the rules that compare a handoff of any dialect with its previous version.
package revision

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule { return []*engine.Rule{droppedWork} }
