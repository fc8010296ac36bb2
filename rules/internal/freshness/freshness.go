// Package freshness holds the rules about a handoff's time.
package freshness

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{invalidTimestamp, missingTimestamp, futureTimestamp, stale}
}
