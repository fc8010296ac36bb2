package engine

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/reader"
)

// Options says how to check. The zero value is the plain check: default rules,
// and no clock, process or configuration file. Options beat the configuration.
type Options struct {
	// Rules changes single rules, and leaves the others as they are.
	Rules []RuleSetting
	// Only, if not empty, runs just these rules, even those that are off by default.
	// Each entry is a code, a pattern or a tag, as in [RuleSetting].
	Only        []string
	RuleOptions []OptionSetting
	Preset      Preset
	// FailOn is the least severity that fails a file: by default the configuration's
	// fail_on, or else Error, or Warning under the strict preset.
	FailOn Severity
	// Dialect, if set, skips detection.
	Dialect handoff.Dialect
	// Dialects adds to the built-in ones.
	Dialects []*dialect.Dialect
	// Watch holds tags, for a caller that must hear from some rules whatever the document says. A rule with
	// one always runs, no comment silences it, and its findings are listed however many others there are.
	// Those that a setting or the baseline hides go to [FileResult.Excused].
	Watch []string

	// Workspace is where relative paths start, and holds the unsaved texts. By default it is the working folder.
	Workspace *Workspace

	// AsOf is the time that freshness is judged at.
	AsOf *time.Time
	// MaxAge needs AsOf.
	MaxAge *AgeLimit

	// Verify checks each handoff's claims against its repository.
	Verify bool
	// Currency fills [FileResult.Currency] for each handoff in a repository, also where the run does not verify.
	Currency bool
	// Gists fills [FileResult.Gist].
	Gists bool
	// Committing is for a pre-commit hook: when verifying, what is staged counts as committed.
	Committing bool
	// Previous is the path of the version that the handoff replaces.
	Previous string
	// TrackerComments holds the comments on a handoff's issue; nil when they are not known.
	TrackerComments []TrackerComment
	// Resuming judges a handoff as its receiver does: it verifies inside a repository, a dialect's own
	// maximum age holds, a token must be unclaimed, and a time is needed only if there is a maximum age.
	Resuming bool

	// FindConfig looks for .handofflint.yaml and rule scripts above each file. ConfigFile names one file instead.
	FindConfig bool
	ConfigFile string
	// KeepGoing checks the other projects where one has a bad configuration, or lacks ChangedSince; see [Report.ConfigErrors].
	// The check still fails with that error if no file is left to check.
	KeepGoing bool

	// Exclude holds globs that a search leaves out.
	Exclude []string
	// ChangedSince keeps only the files that differ from the merge base with this revision.
	ChangedSince string
	// Select, if set, is asked about each file before it is read, under its name in the report. A file that
	// it refuses is not checked, but its peers still see it. Among the files may be some that prove to be no handoffs.
	Select func(file string) bool
	// Require fails a run that finds no handoff.
	Require bool
	// Baseline hides the findings that it holds. It takes the place of the configuration's.
	Baseline *Baseline
	// ListAll lifts the limit of 1,000 listed findings per file.
	ListAll bool

	// Stdin is read for the path "-", under the name StdinName.
	Stdin     io.Reader
	StdinName string

	// Visit, if set, sees each document once it is checked. It is called from several goroutines.
	Visit func(*Document, *FileResult)
	// Progress, if set, is called from several goroutines as files are finished.
	Progress func(done, total int)
}

// RuleSetting turns a rule on, off, or to a severity. The zero Severity turns it on at its own.
type RuleSetting struct {
	// Code may also be a pattern such as missing_*, or a tag such as tag:safety. A rule's own code beats both.
	Code     string
	Severity Severity
}

// OptionSetting sets an option of a rule.
type OptionSetting struct{ Code, Name, Value string }

// Preset is a set of defaults. The zero value leaves the choice to the configuration.
type Preset string

// The presets.
const (
	PresetDefault Preset = "default"
	PresetStrict  Preset = "strict"
)

func (o *Options) validate(dialects reader.Dialects) error {
	mayDeclareDialects := o.FindConfig || o.ConfigFile != ""
	switch {
	case o.Preset != "" && o.Preset != PresetDefault && o.Preset != PresetStrict:
		return fmt.Errorf("unknown preset %q; write default or strict", o.Preset)
	case o.Dialect != "" && !mayDeclareDialects && dialects.Find(o.Dialect) == nil:
		return errUnknownDialect(string(o.Dialect), dialects)
	case o.FailOn != 0 && (o.FailOn < Note || o.FailOn > Never):
		return errors.New("the severity to fail on must be note, warning, error or never")
	case o.MaxAge != nil && o.AsOf == nil:
		return errors.New("a maximum age needs an as-of time; add --as-of now")
	case o.MaxAge != nil && !o.MaxAge.valid():
		return errors.New("the maximum age must be a finite number of hours, at least 0")
	}
	for _, setting := range o.Rules {
		if isEngineCode(underscored(setting.Code)) && setting.Severity != 0 && setting.Severity != Error {
			return errAlwaysOn(setting.Code)
		}
		if setting.Severity < 0 || setting.Severity > Error {
			return fmt.Errorf("the severity of %s must be off, note, warning or error", setting.Code)
		}
	}
	for _, glob := range o.Exclude {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob; close its brackets and braces", glob)
		}
	}
	return nil
}

// validateCodes checks the codes and rule options against all the rules that the run knows.
func (o *Options) validateCodes(rules registry) error {
	codes := slices.Clone(o.Only)
	for _, setting := range o.Rules {
		codes = append(codes, setting.Code)
	}
	for _, option := range o.RuleOptions {
		rule := rules.find(option.Code)
		if rule == nil {
			return rules.errUnknown(option.Code)
		}
		if err := rule.validateOption(option.Name, option.Value); err != nil {
			return err
		}
	}
	for _, code := range codes {
		if _, err := rules.named(ruleName(code)); err != nil {
			return err
		}
	}
	return nil
}

func errAlwaysOn(code string) error {
	return fmt.Errorf("%s cannot be turned off or down: what could not be checked is never a pass", code)
}
