// Package reading holds the rules about what could be read and run, and about suppression comments.
package reading

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{inputError, ruleError, unknownLanguage, unusedSuppression}
}
