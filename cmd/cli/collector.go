package cli

import (
	"os"
	"runtime/debug"
)

// relaxCollector lets the heap grow further between collections, unless the user has set that. A run keeps little, so by default
// the collector works on a tiny heap without rest. That makes the check of one handoff, as in a hook, a third slower.
func relaxCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(240 << 20)
	}
}
