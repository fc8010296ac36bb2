package cli

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
)

// quietened returns a report that lists only errors, and keeps the totals of the whole run.
// A file that fails without an error keeps its gravest findings, so that no failure goes unexplained.
func quietened(whole *engine.Report) *engine.Report {
	quiet := *whole
	quiet.Files = slices.Clone(whole.Files)
	for i := range quiet.Files {
		file := &quiet.Files[i]
		var shown engine.Severity
		switch {
		case file.OK || file.Counts.Errors > 0:
			shown, file.Counts = engine.Error, engine.Counts{Errors: file.Counts.Errors}
		case file.Counts.Warnings > 0:
			shown, file.Counts = engine.Warning, engine.Counts{Warnings: file.Counts.Warnings}
		default:
			shown = engine.Note
		}
		file.Findings = slices.DeleteFunc(slices.Clone(file.Findings), func(f engine.Finding) bool { return f.Severity < shown })
	}
	return &quiet
}
