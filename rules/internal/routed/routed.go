// Package routed holds the rules about the routed dialect.
package routed

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{}
}
