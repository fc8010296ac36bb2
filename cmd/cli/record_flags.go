package cli

import (
	"time"

	"github.com/handofflint/handofflint/cmd/internal/records"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
)

// recordFlags is what the commands that write a record share.
type recordFlags struct {
	AsOf   *string     `help:"Stamp with this time, in its own offset, such as 2026-03-10T08:30:00+01:00. The default is the local time." placeholder:"TIME"`
	Config configFlags `embed:""`
}

func (f recordFlags) keeper(a *app) (keeper records.Keeper, err error) {
	keeper = records.Keeper{Context: a.ctx, Now: time.Now(), FromClock: f.AsOf == nil || *f.AsOf == "now"}
	if !keeper.FromClock {
		keeper.Now, err = parseAsOf(*f.AsOf)
		if err != nil {
			return keeper, err
		}
	}
	keeper.Linter, err = f.Config.vettingLinter(a)
	return keeper, err
}

// vettingLinter judges a record by itself. What is wrong between it and its neighbours must not stop the write that mends it.
func (f configFlags) vettingLinter(a *app) (*engine.Linter, error) {
	options := f.options(a)
	for _, rule := range a.rules {
		if rule.HasTag(tag.Peers) {
			options.Rules = append(options.Rules, engine.RuleSetting{Code: rule.Code, Severity: engine.Off})
		}
	}
	return engine.NewLinter(a.rules, options)
}

// recordsFolder returns the folder that the configuration names, or nothing.
func recordsFolder(linter *engine.Linter) (string, error) {
	settings, err := linter.Settings(".")
	if err != nil {
		return "", err
	}
	return shorten(settings.Records), nil
}

// findRecord returns the path of the record that a word names by its path, reference or topic.
func findRecord(keeper records.Keeper, word string) (string, error) {
	if exists(word) {
		return word, nil
	}
	folder, err := recordsFolder(keeper.Linter)
	if err != nil {
		return "", err
	}
	return keeper.Find(folder, word, "")
}
