package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// configFlags chooses the configuration.
type configFlags struct {
	Config   string `help:"Use this configuration file, not the nearest .handofflint.yaml." placeholder:"FILE" xor:"config"`
	NoConfig bool   `help:"Ignore configuration files and rule scripts." xor:"config"`
}

func (f configFlags) options(a *app) engine.Options {
	return engine.Options{FindConfig: !f.NoConfig, ConfigFile: f.Config, Dialects: a.dialects}
}

// ruleFlags chooses the rules.
type ruleFlags struct {
	Rule   []string `help:"Turn a rule on, or set it to off, note, warning or error. CODE may be missing_* or tag:safety." placeholder:"CODE[=LEVEL]"`
	Only   []string `help:"Run just these rules, even those that are off by default. Takes what --rule takes." placeholder:"CODE"`
	Option []string `help:"Set a rule's option." placeholder:"CODE.NAME=VALUE" sep:"none"`
	Preset string   `help:"default, or strict: also demand an objective, owner, done criteria and evidence, and fail on warnings." placeholder:"NAME"`

	Foreign foreignFlags `embed:""`
}

func (f ruleFlags) apply(options *engine.Options) error {
	options.Preset = engine.Preset(f.Preset)
	if err := f.chooseRules(options); err != nil {
		return err
	}
	for _, flag := range f.Option {
		key, value, valued := strings.Cut(flag, "=")
		code, name, named := strings.Cut(key, ".")
		if !valued || !named {
			return fmt.Errorf("--option takes CODE.NAME=VALUE, not %q", flag)
		}
		code = strings.ReplaceAll(code, "-", "_")
		options.RuleOptions = append(options.RuleOptions, engine.OptionSetting{Code: code, Name: name, Value: value})
	}
	return nil
}

// timeFlags asks for freshness. They are pointers, so that an empty value is an error.
type timeFlags struct {
	AsOf        *string `help:"Judge freshness at this time, such as 2026-03-10T08:30:00Z, or now." placeholder:"TIME"`
	MaxAgeHours *string `help:"Call a handoff stale past this age. In a check, this needs --as-of." placeholder:"N"`
}

func (f timeFlags) apply(options *engine.Options) error {
	if f.AsOf != nil {
		asOf, err := parseAsOf(*f.AsOf)
		if err != nil {
			return err
		}
		options.AsOf = &asOf
	}
	if f.MaxAgeHours != nil {
		hours, err := strconv.ParseFloat(*f.MaxAgeHours, 64)
		if err != nil {
			return fmt.Errorf("--max-age-hours takes a finite number of at least 0, not %q", *f.MaxAgeHours)
		}
		options.MaxAgeHours = new(hours)
	}
	return nil
}

// parseAsOf keeps the offset that was written.
func parseAsOf(text string) (time.Time, error) {
	if text == "now" {
		return time.Now(), nil
	}
	asOf, ok := handoff.ParseTimestamp(text)
	if !ok {
		return asOf, fmt.Errorf("--as-of takes now, or a time with a zone such as 2026-03-10T08:30:00Z, not %q", text)
	}
	return asOf, nil
}

// inputFlags says how to read a document.
type inputFlags struct {
	Dialect       string `help:"Skip detection: ${dialects}." placeholder:"NAME"`
	StdinFilename string `help:"The name, and so the syntax, of standard input." placeholder:"NAME"`
}

// request returns the request for a command's paths, of which "-" stands for standard input.
func (f inputFlags) request(a *app, paths []string) (engine.Request, error) {
	request := engine.Request{Paths: slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "-" })}
	if len(request.Paths) == len(paths) {
		return request, nil
	}
	text, err := io.ReadAll(io.LimitReader(a.stdin, tree.MaxBytes+1))
	if err != nil {
		return request, fmt.Errorf("cannot read standard input: %w", err)
	}
	request.Unsaved = []engine.File{{Name: cmp.Or(f.StdinFilename, "stdin"), Text: string(text)}}
	return request, nil
}

// load reads one file, or standard input for "-", without checking it.
func (f inputFlags) load(a *app, linter *engine.Linter, path string) (*engine.Document, error) {
	request, err := f.request(a, []string{path})
	if err != nil {
		return nil, err
	}
	if request.Unsaved == nil {
		return linter.Load(path)
	}
	return linter.LoadBytes(request.Unsaved[0].Name, []byte(request.Unsaved[0].Text))
}

// count is a flag's number that cannot be negative.
type count uint

// UnmarshalText gives a plainer error than kong does for a uint. Like kong, it takes Go's notations, such as 1_000.
func (c *count) UnmarshalText(text []byte) error {
	number, err := strconv.ParseUint(string(text), 0, strconv.IntSize)
	if err != nil {
		return fmt.Errorf("write a whole number of at least 0, not %q", text)
	}
	*c = count(number)
	return nil
}
