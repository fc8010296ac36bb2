package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnexpectedPath(t *testing.T) {
	ruletest.Run(t, unexpectedPath,
		writing("The file `«src/export.go»` has not been written yet.\n"),
		writing("There is no `«src/export.go»` yet.\n"),
		writing("The export is open: `«src/export.go»` does not exist.\n"),
		writing("I deleted «src/export.go».\n"),
		writing("`«src/export.go»` はまだ存在しない。\n"),
		in("`«src/export.go»` is gone.\n", "add .", "commit -m both"),

		writing("On staging: there is no `src/export.go`.\n"),
		writing("If `src/export.go` does not exist, run the generator.\n"),
		writing("`src/export.go` does not exist on the release branch.\n"),
		writing("`src/export.go` is missing a licence header.\n"),
		writing("Removed the loop from `src/export.go`.\n\nRemoved `src/export.go` from the build.\n"),
		writing("The test for `src/export.go` does not exist.\n"),
		writing("`export.go` does not exist.\n"),
		writing("## Acceptance criteria\n\n- [ ] `src/export.go` is gone\n"),
		in("`src/export.go` does not exist yet.\n", "add HANDOFF.md", "commit -m handoff", "add src", "commit -m export"),
	)
}
