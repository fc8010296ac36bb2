package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector makes a long run collect less often, and a large one more. A document is garbage as
// soon as it is checked, so by default the heap stays tiny and the collector never rests. Tuning stops
// the world, so it waits for the first collection, which a run on one file never reaches.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(240 << 20)
	}, struct{}{})
}
