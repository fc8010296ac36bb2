package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/report"
)

// settingsFlags are those that decide how the rules are set.
type settingsFlags struct {
	Rules  ruleFlags   `embed:""`
	Config configFlags `embed:""`
}

func (f settingsFlags) settings(a *app, path string) (*engine.Settings, error) {
	options := f.Config.options(a)
	if err := f.Rules.apply(&options); err != nil {
		return nil, err
	}
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return nil, err
	}
	return linter.Settings(path)
}

type rulesCommand struct {
	JSON     bool          `help:"Print JSON."`
	Settings settingsFlags `embed:""`
}

type ruleListing struct {
	Code     string            `json:"code"`
	Summary  string            `json:"summary"`
	Tags     []string          `json:"tags"`
	URL      string            `json:"url"`
	Severity string            `json:"severity"`
	Enabled  bool              `json:"enabled"`
	Dialects []handoff.Dialect `json:"dialects"`
	// Severities gives the severity, or "off", in each dialect.
	Severities map[handoff.Dialect]string `json:"severities"`
	Source     string                     `json:"source"`
	Needs      engine.Need                `json:"needs,omitempty"`
	Locked     bool                       `json:"locked"`
	LockedBy   string                     `json:"locked_by,omitempty"`
	// Baseline says that a baseline can hide the rule's findings.
	Baseline bool `json:"baseline"`
	Custom   bool `json:"custom"`
}

func listingOf(state engine.RuleState, known []handoff.Dialect) ruleListing {
	rule := state.Rule
	listing := ruleListing{
		Code: rule.Code, Summary: rule.Summary, Source: state.Source, Needs: rule.Needs,
		Tags: append([]string{}, rule.Tags...), URL: rule.URL,
		Locked: state.Locked, LockedBy: state.LockSource, Baseline: state.AllowsBaseline,
		Custom: state.Custom, Severities: map[handoff.Dialect]string{},
	}
	listing.Dialects = known
	if len(rule.Dialects) > 0 {
		listing.Dialects = rule.Dialects
	}
	// The severity shown is that of the first dialect in which the rule is on.
	severity, _ := rule.Default("")
	for _, dialect := range listing.Dialects {
		in := state.Severities[dialect]
		listing.Severities[dialect] = in.String()
		if in != engine.Off && !listing.Enabled {
			severity, listing.Enabled = in, true
		}
	}
	listing.Severity = severity.String()
	return listing
}

func (c *rulesCommand) Run(a *app) error {
	settings, err := c.Settings.settings(a, ".")
	if err != nil {
		return err
	}
	var listings []ruleListing
	for _, state := range settings.Rules {
		listings = append(listings, listingOf(state, settings.Dialects))
	}
	if c.JSON {
		return report.EncodeJSON(a.stdout, map[string][]ruleListing{"rules": listings})
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "CODE\tSEVERITY\tSTATE\tFROM\tDIALECTS")
	for _, listing := range listings {
		cells := []string{listing.Code, listing.Severity, listing.state(), report.Plain(listing.Source), listing.dialects(settings.Dialects)}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

func (l ruleListing) state() string {
	if !l.Enabled {
		return "off"
	}
	state := "on"
	if l.Needs != "" {
		state += " with " + strings.TrimSuffix(string(l.Needs), " in a repository")
	}
	if l.Locked {
		state += ", " + l.lock()
	}
	return state
}

func (l ruleListing) lock() string {
	if l.Baseline {
		return "locked (allows a baseline)"
	}
	return "locked"
}

func (l ruleListing) dialects(known []handoff.Dialect) string {
	var names []string
	uniform := len(l.Dialects) == len(known)
	for _, dialect := range l.Dialects {
		name := string(dialect)
		severity := l.Severities[dialect]
		if l.Enabled && severity != l.Severity {
			name, uniform = name+" ("+severity+")", false
		}
		names = append(names, name)
	}
	if uniform {
		return "all"
	}
	return strings.Join(names, ", ")
}
