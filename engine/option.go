package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/handofflint/handofflint/engine/prose"
)

// Option is a setting of one rule. List it in [Rule.Options], and read it with [Option.Of].
type Option[T int | bool | string] struct {
	Name    string
	Doc     string
	Default T
	// OneOf limits the values, if it is not empty.
	OneOf []T
}

// AnyOption is an [Option] of any type, or a [ListOption].
type AnyOption interface {
	// Describe returns the option's name, its default as text, and its documentation.
	Describe() (name, preset, doc string)
	validate(text string) error
}

// Describe implements [AnyOption].
func (o *Option[T]) Describe() (name, preset, doc string) {
	return o.Name, fmt.Sprint(o.Default), o.Doc
}

// Of returns the option's value for the document being checked.
func (o *Option[T]) Of(pass *Pass) T {
	if text, ok := pass.step.options[o.Name]; ok {
		if value, err := o.parse(text); err == nil {
			return value
		}
	}
	return o.Default
}

func (o *Option[T]) validate(text string) error {
	_, err := o.parse(text)
	return err
}

func (o *Option[T]) parse(text string) (value T, err error) {
	switch into := any(&value).(type) {
	case *string:
		*into = text
	case *int:
		*into, err = strconv.Atoi(text)
		if err != nil || *into < 0 {
			return value, fmt.Errorf("the option %s takes a whole number of 0 or more, not %q", o.Name, text)
		}
	case *bool:
		*into, err = strconv.ParseBool(text)
		if err != nil {
			return value, fmt.Errorf("the option %s takes true or false, not %q", o.Name, text)
		}
	}
	if len(o.OneOf) > 0 && !slices.Contains(o.OneOf, value) {
		allowed := make([]string, len(o.OneOf))
		for i, choice := range o.OneOf {
			allowed[i] = fmt.Sprint(choice)
		}
		return value, fmt.Errorf("the option %s takes %s, not %q", o.Name, prose.List(allowed, "or"), text)
	}
	return value, nil
}

func (r *Rule) validateOption(name, value string) error {
	var names []string
	for _, option := range r.Options {
		known, _, _ := option.Describe()
		if known == name {
			return option.validate(value)
		}
		names = append(names, known)
	}
	if len(names) == 0 {
		return fmt.Errorf("the rule %s has no options, so none called %q", r.Code, name)
	}
	return fmt.Errorf("the rule %s has no option %q, only %s", r.Code, name, prose.List(names, "and"))
}
