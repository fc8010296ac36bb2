package destination

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/report"
)

// Run is a finished check, and what else it uses.
type Run struct {
	Linter *engine.Linter
	Result *engine.Report
	// Formats holds all that the program has, and Dialects those that it adds.
	Formats  []*report.Format
	Dialects []*dialect.Dialect
	// Inputs are the files that the command line names to be read; "-" is standard input.
	Inputs []string
	// Prints says that a report goes to standard output.
	Prints bool
}

// Guard returns an error if writing the files would lose an input, a handoff, a configuration or one of the reports.
func (r Run) Guard(names []string) error {
	var earlier []File
	for _, name := range names {
		file, err := Find(name)
		if err != nil {
			return err
		}
		printedTo := r.Prints && !file.IsStream() && file.isOpenAs(os.Stdout)
		if printedTo || slices.ContainsFunc(earlier, file.collidesWith) {
			return fmt.Errorf("two outputs would go to %s; give each a file of its own", file.name)
		}
		if role := r.roleOf(file); role != "" {
			return fmt.Errorf("%s is %s, so nothing was written; name another file", file.name, role)
		}
		earlier = append(earlier, file)
	}
	return nil
}

// roleOf says why a file must not be written, or nothing if it may be.
func (r Run) roleOf(file File) string {
	switch {
	case file.info == nil || !file.info.Mode().IsRegular():
		return ""
	case r.reads(file):
		return "an input of this run"
	// A search may take an earlier report, such as handoff-report.json, which is there to be replaced.
	case file.IsStream() || r.isEarlierOutput(file.resolved):
		return ""
	case r.configures(file):
		return "a configuration or a rule script"
	case strings.Contains(filepath.ToSlash(file.resolved), "/.handofflint/claims/"):
		return "a claim"
	case filepath.Base(file.resolved) == "HANDBOOK.md":
		return "the handbook of routed handoffs"
	case r.checked(file) || r.isHandoff(file):
		return "a handoff"
	}
	return ""
}

func (r Run) reads(file File) bool {
	return slices.ContainsFunc(r.Inputs, func(input string) bool {
		if input == "-" {
			return file.isOpenAs(os.Stdin)
		}
		return file.is(input)
	})
}

func (r Run) checked(file File) bool {
	return slices.ContainsFunc(r.Result.Files, func(result engine.FileResult) bool { return file.is(result.File) })
}

func (r Run) configures(file File) bool {
	// These endings also mark the files that this run did not load, as under --no-config. No report is YAML or Starlark.
	for _, name := range []string{file.name, file.resolved} {
		if slices.Contains([]string{".yaml", ".yml", ".star"}, filepath.Ext(name)) && !r.checked(file) {
			return true
		}
	}
	folders := map[string]bool{".": true, filepath.Dir(file.resolved): true}
	for _, result := range r.Result.Files {
		folders[filepath.Dir(result.File)] = true
	}
	for folder := range folders {
		// A configuration that does not load has had no part in this run.
		settings, err := r.Linter.Settings(folder)
		if err == nil && slices.ContainsFunc(filesOf(settings), file.is) {
			return true
		}
	}
	return false
}

func filesOf(settings *engine.Settings) []string {
	files := slices.Clone(settings.Files)
	for _, folder := range settings.Scripts {
		entries, _ := os.ReadDir(folder) // a default folder need not exist
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".star" {
				files = append(files, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return files
}

// isHandoff knows a handoff that the run did not check, by its path or by what it holds.
func (r Run) isHandoff(file File) bool {
	// This linter has no configuration, so it also finds what is excluded.
	plain, err := engine.NewLinter(nil, engine.Options{Dialects: r.Dialects})
	if err != nil {
		return true
	}
	for _, linter := range []*engine.Linter{r.Linter, plain} {
		for _, path := range []string{file.name, file.resolved} {
			if found, err := linter.Finds(path); err == nil && found {
				return true
			}
		}
	}
	document, err := plain.Load(file.resolved)
	if err != nil || document.Handoff == nil {
		return false
	}
	// Any text can be read as one of these two dialects, so it must also say what comes next.
	if document.Dialect == handoff.DialectFreeform || document.Dialect == handoff.DialectV1 {
		return len(document.Handoff.NextSteps) > 0
	}
	return true
}
