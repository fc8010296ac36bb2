package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"

	"github.com/handofflint/handofflint/cmd/internal/destination"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tracker"
	"github.com/handofflint/handofflint/report"
)

type checkCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files, folders to search (default: .), or - for standard input."`

	Rules  ruleFlags   `embed:""`
	FailOn string      `help:"The least severity that fails: error (the default), warning, note or never." placeholder:"LEVEL"`
	Time   timeFlags   `embed:""`
	Input  inputFlags  `embed:""`
	Config configFlags `embed:""`
	Output outputFlags `embed:""`

	MaxWarnings *count `help:"Also fail when there are more than N warnings in all." placeholder:"N"`

	Verify          bool   `help:"Check cited paths, lines, commits and branches against the repository."`
	Previous        string `help:"Compare with the version that this handoff replaces." placeholder:"FILE"`
	TrackerComments string `help:"The comments on a routed handoff's issue, as a JSON array of {body, createdAt}." placeholder:"FILE"`

	Exclude      []string `help:"Leave files out of a search." placeholder:"GLOB" sep:"none"`
	ChangedSince string   `help:"Check only handoffs that differ from the merge base with REF." placeholder:"REF"`
	Require      bool     `help:"Fail when no handoff is found."`
	Verbose      bool     `help:"Say why each candidate was taken or skipped."`

	Old           baselineFlag `embed:""`
	WriteBaseline string       `help:"Record today's findings as a baseline, and exit 0." placeholder:"FILE"`
	Fix           bool         `help:"Make the fixes that cannot change the meaning."`
	Diff          bool         `help:"Print those fixes as a patch, and write nothing."`

	staged *engine.Workspace // set by pre-commit, which lays the staged texts over it
}

func (c *checkCommand) Run(a *app) error {
	outputs, err := c.Output.outputs(a)
	if err != nil {
		return err
	}
	options, err := c.options(a)
	if err != nil {
		return err
	}
	options.Verify = options.Verify || slices.ContainsFunc(outputs, func(o output) bool { return o.format.Verifies })
	request, err := c.request(a)
	if err != nil {
		return err
	}
	result, err := c.check(a, options, request)
	if err != nil {
		return err
	}
	if err := c.guardWrites(a, options, outputs, result); err != nil {
		return err
	}
	for _, remark := range result.Remarks {
		a.say(remark)
	}
	if c.Verbose {
		explainSearch(a, result)
	}
	err = c.conclude(a, options, request, outputs, result)
	if len(result.ConfigErrors) == 0 {
		return err
	}
	// A bad configuration outranks the findings, and is said last, where it is seen.
	if errors.Is(err, exitFindings) {
		err = nil
	}
	return errors.Join(append(result.ConfigErrors, err)...)
}

// conclude does what the flags ask for with the result.
func (c *checkCommand) conclude(a *app, options engine.Options, request engine.Request, outputs []output, result *engine.Report) error {
	switch {
	case c.WriteBaseline != "" && len(result.ConfigErrors) > 0:
		return errors.New("no baseline was written, as it would lack the findings of the projects that were not checked")
	case c.WriteBaseline != "":
		return writeBaseline(a, result, c.WriteBaseline)
	case c.Diff:
		c.limitWarnings(a, result)
		return a.printFixes(options, result)
	case c.Fix:
		failed, err := a.makeFixes(options, result)
		if err != nil {
			return err
		}
		request.ListAll = false
		result, err = c.check(a, options, request)
		if err != nil {
			return err
		}
		result.OK = result.OK && !failed
	}
	about := report.Options{AsOf: options.AsOf, Cause: c.limitWarnings(a, result)}
	if slices.ContainsFunc(outputs, func(o output) bool { return o.format.Describes }) {
		// A handoff stands where list puts it, whichever findings this check asks for.
		listing := options
		listing.Rules, listing.Only, listing.Preset, listing.Baseline = nil, nil, "", ""
		var err error
		about.Handoffs, err = a.receiver(listing).List(a.ctx, request)
		if err != nil {
			return err
		}
	}
	if err := c.Output.write(a, outputs, result, about); err != nil {
		return err
	}
	refuses := func(o output) bool { return o.format.Refuses != nil && o.format.Refuses(result) }
	refused := options.FailOn != engine.Never && slices.ContainsFunc(outputs, refuses)
	if refused || !result.OK {
		return exitFindings
	}
	return nil
}

// limitWarnings fails a run that has more warnings than --max-warnings allows, and returns why.
func (c *checkCommand) limitWarnings(a *app, result *engine.Report) (cause string) {
	warnings := result.Counts.Warnings
	if c.MaxWarnings == nil || count(warnings) <= *c.MaxWarnings {
		return ""
	}
	result.OK = false
	cause = fmt.Sprintf("found %s, and --max-warnings allows %d", prose.Count(warnings, "warning"), *c.MaxWarnings)
	a.say(cause)
	return cause
}

func (c *checkCommand) options(a *app) (options engine.Options, err error) {
	options = c.Config.options(a)
	options.Dialect, options.Verify, options.Previous = handoff.Dialect(c.Input.Dialect), c.Verify, c.Previous
	options.Workspace, options.Baseline = c.staged, c.Old.Baseline
	if err := errors.Join(c.Rules.apply(&options), c.Time.apply(&options)); err != nil {
		return options, err
	}
	if (c.Fix || c.Diff) && slices.Contains(c.Paths, "-") {
		return options, errors.New("--fix and --diff need files, not standard input")
	}
	options.FailOn, err = parseFailOn(c.FailOn)
	if err != nil {
		return options, err
	}
	if c.TrackerComments == "" {
		return options, nil
	}
	comments, err := readTrackerComments(c.TrackerComments)
	options.Premises = append(options.Premises, tracker.Comments.Is(comments))
	return options, err
}

func (c *checkCommand) request(a *app) (engine.Request, error) {
	request, err := c.Input.request(a, c.Paths)
	request.Exclude, request.ChangedSince, request.KeepGoing = c.Exclude, c.ChangedSince, true
	request.ListAll = c.WriteBaseline != "" || c.Fix || c.Diff
	request.NoBaseline = c.WriteBaseline != "" // the old one must not hide what the new one is to hold
	return request, err
}

// guardWrites refuses the whole run, before any file is changed, if one of its outputs would do harm.
func (c *checkCommand) guardWrites(a *app, options engine.Options, outputs []output, result *engine.Report) error {
	run := destination.Run{
		Result: result, Formats: a.formats, Dialects: a.dialects,
		Inputs: append([]string{c.Previous, c.TrackerComments, c.Config.Config}, c.Paths...),
	}
	var names []string
	if c.WriteBaseline != "" {
		names = append(names, c.WriteBaseline)
	} else {
		run.Inputs = append(run.Inputs, c.Old.Baseline)
		run.Prints = slices.ContainsFunc(outputs, output.isPrinted)
	}
	for _, o := range outputs {
		if !o.isPrinted() {
			names = append(names, o.file)
		}
	}
	if len(names) == 0 {
		return nil
	}
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return err
	}
	run.Linter = linter
	return run.Guard(names)
}

// check runs the linter once, showing progress on a terminal.
func (c *checkCommand) check(a *app, options engine.Options, request engine.Request) (*engine.Report, error) {
	if isTerminal(a.stderr) {
		meter := newProgress(a.stderr)
		defer meter.clear()
		request.Progress = meter.show
	}
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return nil, err
	}
	result, err := linter.Run(a.ctx, request)
	if err == nil && c.Require && len(result.Files) == 0 {
		result.OK = false
	}
	return result, err
}

func parseFailOn(level string) (engine.Severity, error) {
	if level == engine.Never.String() {
		return engine.Never, nil
	}
	severity, err := engine.ParseSeverity(level)
	if level != "" && (err != nil || severity == engine.Off) {
		return 0, fmt.Errorf("--fail-on takes error, warning, note or never, not %q", level)
	}
	return severity, nil
}

func readTrackerComments(path string) ([]tracker.Comment, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the tracker comments: %w", err)
	}
	comments := []tracker.Comment{}
	if err := json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\uFEFF")), &comments); err != nil {
		return nil, fmt.Errorf("%s is not a JSON array of {body, createdAt}: %w", path, err)
	}
	return comments, nil
}

func explainSearch(a *app, result *engine.Report) {
	for _, file := range result.Files {
		if file.Reason != "" {
			fmt.Fprintf(a.stderr, "took %s: %s\n", report.Plain(file.File), report.Plain(file.Reason))
		}
	}
	for _, skipped := range result.Skipped {
		fmt.Fprintf(a.stderr, "skipped %s: %s\n", report.Plain(skipped.Path), report.Plain(skipped.Reason))
	}
}
