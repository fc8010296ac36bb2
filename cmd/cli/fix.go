package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/fix"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// printFixes prints nothing but the patch on standard output, and exits as the check would.
func (a *app) printFixes(options engine.Options, result *engine.Report) error {
	failed, err := a.eachChange(options, result, func(linter *engine.Linter, change fix.Change) error {
		name := filepath.ToSlash(filepath.Clean(fromWorkingFolder(change.File))) // git apply takes no absolute path
		diff, context, err := unifiedDiff(change, linter, name)
		if err != nil {
			a.remark(change.File, "left out of the patch, as %v; --fix can still mend it", err)
			return nil
		}
		if context == 0 {
			a.remark(change.File, "the lines around a fix cannot be shown; apply the patch with `git apply --unidiff-zero` or `patch -p1`")
		}
		_, err = io.WriteString(a.stdout, diff)
		return err
	})
	if err == nil && (failed || !result.OK) {
		return exitFindings
	}
	return err
}

// makeFixes reports whether a fix could not be written.
func (a *app) makeFixes(options engine.Options, result *engine.Report) (failed bool, err error) {
	return a.eachChange(options, result, func(_ *engine.Linter, change fix.Change) error {
		err := atomicfile.Replace(change.File, change.Before, change.After)
		if err == nil {
			a.remark(change.File, "made %s", prose.Count(change.Made, "fix"))
		}
		return err
	})
}

// eachChange passes on each file that the fixes change. One file's failure is printed, and stops no other.
func (a *app) eachChange(
	options engine.Options, result *engine.Report, use func(*engine.Linter, fix.Change) error,
) (failed bool, err error) {
	options.Workspace = nil // a fix is for the working copy, also where the check read what is staged
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return false, err
	}
	for _, file := range result.Files {
		offersFix := slices.ContainsFunc(file.Findings, func(f engine.Finding) bool { return len(f.Fix) > 0 })
		if !offersFix {
			continue
		}
		change, err := fix.File(a.ctx, linter, file.File)
		if a.ctx.Err() != nil {
			return failed, a.ctx.Err()
		}
		if err == nil && change.Made > 0 {
			err = use(linter, change)
		}
		switch {
		case err != nil:
			failed = true
			a.complain(err)
		case change.Unfinished:
			a.remark(file.File, "more fixes are left than one run makes; run --fix again")
		case change.Withheld > 0:
			a.remark(file.File, "%s not made, as other findings would follow; mend by hand", prose.Count(change.Withheld, "fix"))
		}
	}
	return failed, nil
}

func (a *app) remark(file, format string, args ...any) {
	fmt.Fprintln(a.stderr, report.Plain(file+": "+fmt.Sprintf(format, args...)))
}
