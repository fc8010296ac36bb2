// Package safety holds the rules about what a handoff must not carry.
package safety

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{leakedSecret, hiddenText, injectedInstruction}
}
