package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/handofflint/handofflint/cmd/internal/destination"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

type baselineFlag struct {
	Baseline string `help:"Hide the findings that this baseline holds, in place of the configuration's." placeholder:"FILE"`
}

func writeBaseline(a *app, result *engine.Report, path string) error {
	file, err := destination.Find(path)
	if err != nil {
		return err
	}
	// The entries' paths start at the folder, so it has to be there first.
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	data, err := result.Baseline(path)
	if err != nil {
		return err
	}
	if err := file.Write(data); err != nil {
		return err
	}
	recorded := 0
	for _, checked := range result.Files {
		recorded += countRecorded(a, &checked)
	}
	remarks := a.stdout
	if file.IsStream() {
		remarks = a.stderr // the stream may be standard output, which must stay JSON
	}
	const text = "Recorded %s in %s. Hide them with --baseline, or with baseline: in the configuration.\n"
	_, err = fmt.Fprintf(remarks, text, prose.Count(recorded, "finding"), report.Plain(path))
	return err
}

// countRecorded counts the findings of a file that a baseline will hide, and names the codes of the others.
func countRecorded(a *app, file *engine.FileResult) (recorded int) {
	named := map[string]bool{}
	for _, finding := range file.Findings {
		if !finding.Locked {
			recorded++
		} else if !named[finding.Code] {
			named[finding.Code] = true
			fmt.Fprintf(a.stderr, "%s: not recorded, as a baseline cannot hide %s, which is locked\n", report.Plain(file.File), finding.Code)
		}
	}
	return recorded
}
