package config

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Option is a setting of one rule. Whatever its kind, its value is kept as text.
type Option struct {
	Name, Doc, Default string
	Kind               OptionKind
	// OneOf limits the values, if it is not empty.
	OneOf []string
}

// OptionKind is the type of an option's value.
type OptionKind uint8

// The kinds.
const (
	TextOption OptionKind = iota
	NumberOption
	SwitchOption
	// ListOption is written a,b or, where an entry has a comma, ["a","b"].
	ListOption
)

func (o Option) validate(text string) error {
	switch o.Kind {
	case NumberOption:
		if number, err := strconv.Atoi(text); err != nil || number < 0 {
			return fmt.Errorf("the option %s takes a whole number of 0 or more, not %q", o.Name, text)
		}
	case SwitchOption:
		if _, err := strconv.ParseBool(text); err != nil {
			return fmt.Errorf("the option %s takes true or false, not %q", o.Name, text)
		}
	case ListOption:
		if _, ok := ParseList(text); !ok {
			return fmt.Errorf(`the option %s takes a list, written a,b or ["a","b"], not %q`, o.Name, text)
		}
	}
	if len(o.OneOf) > 0 && !slices.Contains(o.OneOf, text) {
		return fmt.Errorf("the option %s takes %s, not %q", o.Name, prose.List(o.OneOf, "or"), text)
	}
	return nil
}

// ParseList reads the value of a [ListOption].
func ParseList(text string) (entries []string, ok bool) {
	if strings.HasPrefix(text, "[") {
		err := json.Unmarshal([]byte(text), &entries)
		return entries, err == nil
	}
	for entry := range strings.SplitSeq(text, ",") {
		if entry := strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries, true
}

// FormatList writes the value of a [ListOption].
func FormatList(entries []string) string {
	text, _ := json.Marshal(append([]string{}, entries...)) // texts always encode
	return string(text)
}

func (r *Rule) validateOption(name, value string) error {
	var names []string
	for _, option := range r.Options {
		if option.Name == name {
			return option.validate(value)
		}
		names = append(names, option.Name)
	}
	if len(names) == 0 {
		return fmt.Errorf("the rule %s has no options, so none called %q", r.Code, name)
	}
	return fmt.Errorf("the rule %s has no option %q, only %s", r.Code, name, prose.List(names, "and"))
}

// validateConfigured checks an option that a configuration sets.
func (r *Rule) validateConfigured(option *tree.Node) error {
	if err := r.validateOption(option.Key, r.optionText(option)); err != nil {
		return err
	}
	if option.Kind == tree.Array && !r.takesList(option.Key) {
		return fmt.Errorf("the option %s takes a single value, not a list", option.Key)
	}
	return nil
}

// optionText returns a configuration's option as text. There, a single value stands for a list of one.
func (r *Rule) optionText(option *tree.Node) string {
	if option.Kind != tree.Array && !r.takesList(option.Key) {
		return option.Text
	}
	var entries []string
	for node := range option.All() {
		if node.IsText() {
			entries = append(entries, node.Text)
		}
	}
	return FormatList(entries)
}

func (r *Rule) takesList(name string) bool {
	return slices.ContainsFunc(r.Options, func(option Option) bool { return option.Name == name && option.Kind == ListOption })
}
