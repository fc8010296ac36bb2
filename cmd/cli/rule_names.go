package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine"
)

// chooseRules reads --rule and --only.
func (f ruleFlags) chooseRules(options *engine.Options) error {
	if err := f.Foreign.redirect(); err != nil {
		return err
	}
	only, err := parseRuleSettings("--only", f.Only)
	if err != nil {
		return err
	}
	if f.Only != nil && len(only) == 0 {
		return errors.New("--only needs at least one code")
	}
	for _, setting := range only {
		options.Only = append(options.Only, setting.Code)
		if setting.Severity != 0 {
			options.Rules = append(options.Rules, setting)
		}
	}
	settings, err := parseRuleSettings("--rule", f.Rule)
	options.Rules = append(options.Rules, settings...)
	return err
}

func parseRuleSettings(flag string, values []string) (settings []engine.RuleSetting, err error) {
	for _, value := range values {
		if strings.TrimSpace(value) == "" {
			continue
		}
		name, level, leveled := strings.Cut(value, "=")
		setting := engine.RuleSetting{Code: strings.TrimSpace(name)}
		level = strings.TrimSpace(level)
		if leveled && level != "on" {
			setting.Severity, err = engine.ParseSeverity(level)
			if err != nil {
				return nil, fmt.Errorf("%s %s: %w", flag, setting.Code, err)
			}
		}
		settings = append(settings, setting)
	}
	return settings, nil
}

// foreignFlags are those that other linters choose rules with. Each only says what to write here.
type foreignFlags struct {
	Select  []string `hidden:""`
	Enable  []string `hidden:""`
	Ignore  []string `hidden:""`
	Disable []string `hidden:""`
}

func (f foreignFlags) redirect() error {
	switch {
	case f.Select != nil:
		return errors.New("there is no --select; write --only CODE to run just some rules, or --rule CODE to add one")
	case f.Enable != nil:
		return errors.New("there is no --enable; write --rule CODE to turn a rule on")
	case f.Ignore != nil:
		return errors.New("there is no --ignore; write --rule CODE=off to turn a rule off, or --exclude GLOB to leave files out")
	case f.Disable != nil:
		return errors.New("there is no --disable; write --rule CODE=off to turn a rule off")
	}
	return nil
}
