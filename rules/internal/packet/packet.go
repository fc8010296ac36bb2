// Package packet holds the rules about the packet dialect.
package packet

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{}
}
