package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

type configCommand struct {
	Paths    []string      `arg:"" optional:"" name:"path" help:"The file or folder whose settings to print (default: .). --fetch takes several."`
	Fetch    bool          `help:"Bring the pinned policies that a check of these paths needs into the cache, through git."`
	Settings settingsFlags `embed:""`
}

func (c *configCommand) Run(a *app) error {
	switch {
	case c.Fetch:
		return c.fetch(a)
	case len(c.Paths) > 1:
		return errors.New("name one file or folder to print the settings of")
	case len(c.Paths) == 1:
		return c.print(a, c.Paths[0])
	}
	return c.print(a, ".")
}

func (c *configCommand) fetch(a *app) error {
	// An interrupt ends git, and leaves time to clear away what it has written.
	ctx, stop := signal.NotifyContext(a.ctx, os.Interrupt)
	defer stop()
	fetched, err := engine.Fetch(ctx, c.Settings.Config.options(a), c.Paths...)
	for _, name := range fetched {
		fmt.Fprintln(a.stdout, "Fetched", report.Plain(name))
	}
	if err == nil && len(fetched) == 0 {
		fmt.Fprintln(a.stdout, "Nothing to fetch.")
	}
	return err
}

func (c *configCommand) print(a *app, path string) error {
	settings, err := c.Settings.settings(a, path)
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
	if len(settings.Held) > 0 {
		fmt.Fprintln(table, "# Locked rules also run with these values:")
	}
	for _, value := range settings.Held {
		fmt.Fprintf(table, "#   %s: %s  (%s)\n", value.Key, report.Plain(value.Value), report.Plain(value.Source))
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
			source += ", " + listing.lock()
		}
		fmt.Fprintf(table, "  %s: %s\t# %s\n", listing.Code, report.Plain(value), report.Plain(source))
	}
	return table.Flush()
}
