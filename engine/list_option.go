package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

// ListOption is a setting of one rule that holds several texts. List it in [Rule.Options].
// As text, as in an [OptionSetting], it is written a,b or, where an entry has a comma, ["a","b"].
type ListOption struct {
	Name    string
	Doc     string
	Default []string
}

// Describe implements [AnyOption].
func (o *ListOption) Describe() (name, preset, doc string) {
	return o.Name, formatList(o.Default), o.Doc
}

// Of returns the option's value for the document being checked.
func (o *ListOption) Of(pass *Pass) []string {
	if text, ok := pass.step.options[o.Name]; ok {
		if entries, err := o.parse(text); err == nil {
			return entries
		}
	}
	return slices.Clone(o.Default)
}

func (o *ListOption) validate(text string) error {
	_, err := o.parse(text)
	return err
}

func (o *ListOption) parse(text string) (entries []string, err error) {
	if strings.HasPrefix(text, "[") {
		if json.Unmarshal([]byte(text), &entries) != nil {
			return nil, fmt.Errorf(`the option %s takes a list, written a,b or ["a","b"], not %q`, o.Name, text)
		}
		return entries, nil
	}
	for entry := range strings.SplitSeq(text, ",") {
		entry = strings.TrimSpace(entry)
		if entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

func formatList(entries []string) string {
	text, _ := json.Marshal(append([]string{}, entries...)) // texts always encode
	return string(text)
}

func (r *Rule) takesList(name string) bool {
	return slices.ContainsFunc(r.Options, func(option AnyOption) bool {
		list, ok := option.(*ListOption)
		return ok && list.Name == name
	})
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
	return formatList(entries)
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
