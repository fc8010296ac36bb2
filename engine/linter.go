package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/version"
	"github.com/handofflint/handofflint/engine/prose"
)

// Options says how to check. The zero value is the plain check: default rules,
// and no clock, process or configuration file. Options beat the configuration.
type Options struct {
	// Workspace is where relative paths start, and holds the unsaved texts. By default it is the working folder.
	Workspace *Workspace
	// FindConfig looks for .handofflint.yaml and rule scripts above each file. ConfigFile names one file instead.
	FindConfig bool
	ConfigFile string
	// Baseline is the path of one that takes the place of the configuration's.
	Baseline string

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

	// Dialect, if set, skips detection. Dialects adds to the built-in ones.
	Dialect  handoff.Dialect
	Dialects []*dialect.Dialect

	// AsOf is the time that freshness is judged at. MaxAgeHours needs it.
	AsOf        *time.Time
	MaxAgeHours *float64
	// Verify checks each handoff's claims against its repository.
	Verify bool
	// Currency fills [FileResult.Currency] even without Verify.
	Currency bool
	// Previous is the path of the version that the handoff replaces.
	Previous string
	// Premises gives facts the values that only the caller knows.
	Premises []Premise
}

// RuleSetting turns a rule on, off, or to a Severity; the zero one turns it on at its own. Its Code may also
// be a pattern such as missing_*, or a tag such as tag:safety. A rule's own code beats both.
type RuleSetting = config.RuleFlag

// OptionSetting gives the option of that Name, of the rule with that Code, a Value.
type OptionSetting = config.OptionFlag

// Preset is a set of defaults. The zero value leaves the choice to the configuration.
type Preset = config.Preset

// The presets.
const (
	PresetDefault = config.PresetDefault
	PresetStrict  = config.PresetStrict
)

// Linter checks handoffs. It is safe for concurrent use, and may be kept for as long as a program
// runs: each call sees the repository as it is then, and reads a configuration or script again if it has changed.
type Linter struct {
	options Options
	flags   config.Flags
	rules   map[string]*Rule
	loader  *project.Loader
}

// NewLinter returns a linter that runs the given rules.
func NewLinter(rules []*Rule, options Options) (_ *Linter, err error) {
	l := &Linter{
		options: options, rules: map[string]*Rule{},
		loader: &project.Loader{FindConfig: options.FindConfig, ConfigFile: options.ConfigFile},
		flags: config.Flags{
			Rules: options.Rules, Only: options.Only, Options: options.RuleOptions,
			Preset: options.Preset, FailOn: options.FailOn, Verify: options.Verify, MaxAgeHours: options.MaxAgeHours,
		},
	}
	l.loader.Dialects, err = project.DialectsWith(options.Dialects)
	if err != nil {
		return nil, err
	}
	if options.MaxAgeHours != nil && options.AsOf == nil {
		return nil, errors.New("a maximum age needs an as-of time; add --as-of now")
	}
	if err := cmp.Or(l.flags.Validate(), l.register(rules)); err != nil {
		return nil, err
	}
	if options.Workspace == nil {
		l.options.Workspace, err = NewWorkspace(".")
	}
	// Where all files will have the same configuration, mistakes can be found now.
	if err == nil && (!options.FindConfig || options.ConfigFile != "") {
		_, err = l.projectOf(l.Workspace().Root())
	}
	if err != nil {
		return nil, err
	}
	return l, nil
}

// register also adds the rules for the engine's own codes, unless they are there.
func (l *Linter) register(rules []*Rule) (err error) {
	if slices.Contains(rules, nil) {
		return errors.New("a rule is nil")
	}
	for _, code := range [...]string{InputError, RuleError} {
		if !slices.ContainsFunc(rules, func(rule *Rule) bool { return rule.Code == code }) {
			rules = append(slices.Clip(rules), &Rule{Code: code, Summary: "The file could be checked"})
		}
	}
	dialects := l.loader.Dialects.Names()
	for _, rule := range slices.SortedStableFunc(slices.Values(rules), func(a, b *Rule) int { return strings.Compare(a.Code, b.Code) }) {
		if err := rule.validate(); err != nil {
			return err
		}
		l.rules[rule.Code] = rule
		l.loader.Rules, err = l.loader.Rules.With(*rule.asSetting(), dialects)
		if err != nil {
			return err
		}
	}
	return nil
}

// projectOf returns the project of an absolute folder, and checks the options against it.
func (l *Linter) projectOf(folder string) (*project.Project, error) {
	search, _ := l.newRun(context.Background(), Request{}).newSearch()
	p, err := search.ProjectOf(folder)
	if err != nil {
		return nil, err
	}
	return p, cmp.Or(l.validateDialect(p), l.flags.ValidateNames(p.Rules))
}

func (l *Linter) validateDialect(p *project.Project) error {
	if name := l.options.Dialect; name != "" && p.Dialects.Find(name) == nil {
		return fmt.Errorf("unknown dialect %q; write %s", name, prose.List(p.Dialects.Names(), "or"))
	}
	return nil
}

// Workspace returns the workspace that the linter reads through.
func (l *Linter) Workspace() *Workspace { return l.options.Workspace }

// Check checks files, and searches folders. Without a path it searches the workspace.
// Its error is about options or configuration, never about a document.
func (l *Linter) Check(paths ...string) (*Report, error) {
	return l.CheckContext(context.Background(), paths...)
}

// CheckContext is like [Linter.Check]. When the context is done it stops, ends
// its git processes and scripts, and returns the context's error.
func (l *Linter) CheckContext(ctx context.Context, paths ...string) (*Report, error) {
	return l.Run(ctx, Request{Paths: paths})
}

// CheckBytes checks data as if it were saved as the named file, which need not exist.
func (l *Linter) CheckBytes(name string, data []byte) (*Report, error) {
	return l.CheckBytesContext(context.Background(), name, data)
}

// CheckBytesContext is like [Linter.CheckBytes], and stops as [Linter.CheckContext] does.
func (l *Linter) CheckBytesContext(ctx context.Context, name string, data []byte) (*Report, error) {
	return l.Run(ctx, Request{Unsaved: []File{{name, string(data)}}})
}

// Load reads one file without checking it.
func (l *Linter) Load(path string) (*Document, error) {
	return l.newRun(context.Background(), Request{}).loadNamed(path)
}

// LoadBytes reads data as the content of the named file, without checking it.
func (l *Linter) LoadBytes(name string, data []byte) (*Document, error) {
	r := l.newRun(context.Background(), Request{})
	r.view.Lay(r.view.Abs(name), data)
	return r.loadNamed(name)
}

func (r *run) loadNamed(path string) (*Document, error) {
	search, _ := r.newSearch()
	file, err := search.Named(path)
	if err != nil {
		return nil, err
	}
	if err := r.validateDialect(file.Project); err != nil {
		return nil, err
	}
	return r.load(file), nil
}

// Finds reports whether a search of the project would take a file.
// The project is the file's repository, or else the workspace.
func (l *Linter) Finds(path string) (bool, error) {
	r := l.newRun(context.Background(), Request{})
	search, _ := r.newSearch()
	file, taken, err := search.Consider(path)
	return taken && err == nil && r.load(file).content().LeftOut == "", err
}

// Version returns the version of handofflint, which a configuration's requires is compared with.
func Version() string { return version.Current() }
