package main

import (
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/cmd/cli"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// Each hostile file is read at two sizes. Linear work grows fourfold from one to the other, and quadratic work sixteenfold.
const (
	smallSize = 10 << 10
	largeSize = 4 * smallSize
	maxGrowth = 8
)

// TestAllocationGrowsLinearly is the quick guard. A scan that allocates nothing is left to [TestStepsGrowLinearly].
func TestAllocationGrowsLinearly(t *testing.T) {
	for _, shape := range hostileShapes() {
		t.Run(shape.name, func(t *testing.T) {
			allocated(t, shape.file(smallSize)) // builds what is built once, which would hide the growth
			small, large := allocated(t, shape.file(smallSize)), allocated(t, shape.file(largeSize))
			if large > maxGrowth*small {
				t.Errorf("a check allocates %d bytes, and %d on four times the text", small, large)
			}
		})
	}
}

// allocated returns the bytes that a check of the file allocates. It counts the whole process, so no test may run beside it.
func allocated(t *testing.T, file engine.File) uint64 {
	folder := t.TempDir()
	ruletest.Write(t, folder, file)
	args := []string{filepath.Join(folder, file.Name), "--no-config", "--preset", "strict", "--fail-on", "never"}
	var complaints strings.Builder
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	code := cli.Run(t.Context(), args, cli.Options{Stdout: io.Discard, Stderr: &complaints})
	runtime.ReadMemStats(&after)
	if code != 0 {
		t.Fatalf("exit code %d: %s", code, &complaints)
	}
	return after.TotalAlloc - before.TotalAlloc
}
