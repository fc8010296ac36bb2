package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestLineOutOfRange(t *testing.T) {
	ruletest.Run(t, lineOutOfRange,
		saying(writing("See `«src/export.go:9000»`, «export.go:1-2» and [it](«src/export.go#L5»).\n"), "has 1 line,"),
		writing("See line 9000 of `«src/export.go»`.\n\nSee `«src/export.go»` (lines 90-120).\n"),
		writing("See `src/export.go:1:80` and `src/gone.go:9000`.\n"),
	)
}
