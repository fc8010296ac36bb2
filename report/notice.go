package report

import (
	"fmt"

	"github.com/handofflint/handofflint/engine"
)

// noteGaps says what a format that holds only findings has no place for.
func (o Options) noteGaps(format string, report *engine.Report, listed int) {
	if o.Notices == nil {
		return
	}
	cut := -listed
	for i := range report.Files {
		cut += report.Files[i].Counts.Total()
	}
	switch {
	case len(report.Files) == 0:
		fmt.Fprintf(o.Notices, "handofflint: no handoff found, so the %s report is empty\n", format)
	case cut > 0:
		const notice = "handofflint: %s cut from the %s report, which lists %d; the exit code covers them all\n"
		fmt.Fprintf(o.Notices, notice, count(cut, "more finding"), format, listed)
	}
}
