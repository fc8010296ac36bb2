// Package schema holds the rules about a dialect's declared shape.
package schema

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{invalidSchema, unknownField, missingText, invalidReference}
}
