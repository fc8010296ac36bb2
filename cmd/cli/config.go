package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/handofflint/handofflint/report"
)

type configCommand struct {
	File     string        `arg:"" optional:"" default:"." help:"The file or folder whose settings to print."`
	Settings settingsFlags `embed:""`
}

func (c *configCommand) Run(a *app) error {
	settings, err := c.Settings.settings(a, c.File)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	if len(settings.Files) == 0 {
		fmt.Fprintln(table, "# No configuration file applies.")
	} else {
		fmt.Fprintf(table, "# Read from: %s\n", report.Plain(strings.Join(settings.Files, ", ")))
	}
	for _, value := range settings.Values {
		fmt.Fprintf(table, "%s: %s  # %s\n", value.Key, report.Plain(value.Value), report.Plain(value.Source))
	}
	if preset := c.Settings.Rules.Preset; preset != "" {
		fmt.Fprintf(table, "preset: %s  # --preset\n", preset)
	}
	fmt.Fprintln(table, "rules:")
	for _, state := range settings.Rules {
		listing := listingOf(state, settings.Dialects)
		value, source := listing.Severity, state.Source
		if !listing.Enabled {
			value = "off"
		}
		if len(state.Options) > 0 {
			value = "{severity: " + value
			for _, name := range slices.Sorted(maps.Keys(state.Options)) {
				value += ", " + name + ": " + state.Options[name]
			}
			value += "}"
		}
		if state.Locked {
			source += ", locked"
		}
		fmt.Fprintf(table, "  %s: %s\t# %s\n", listing.Code, report.Plain(value), report.Plain(source))
	}
	return table.Flush()
}
