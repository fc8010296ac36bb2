package consistency

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestCompleteBesideWorkThatHasNotEnded(t *testing.T) {
	var cases []ruletest.Case
	for _, line := range []string{
		"«The backfill is still in progress.»", "«The upload has not finished.»", "«Migrated 40 of 120 tables.»", "«Progress: 2/5»", "«About 60% done.»",
		"«" + strings.Repeat("lint ok; ", 120) + "tests fail»",

		"The dev server is still running on port 3000.", "The backfill was still running on Monday.", "Migrated 120 of 120 tables.",
		"Progress: 100%", "Done, and 30% faster.", "Completed 3/6.", "The banner says `still running`.", "Phase 3 of 6 is done.",
	} {
		cases = append(cases, ruletest.Case{Text: "# Till\n\nStatus: complete\n\n## Current state\n\n" + line + "\n"})
	}
	ruletest.Run(t, statusConflict, cases...)
}
