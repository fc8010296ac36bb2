package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/handofflint/handofflint/engine/internal/config"
)

// Option is a setting of one rule. List it in [Rule.Options], and read it with [Option.Of].
type Option[T int | bool | string] struct {
	Name    string
	Doc     string
	Default T
	// OneOf limits the values, if it is not empty.
	OneOf []T
}

// ListOption is like [Option], but holds several texts. As text it is written a,b or, where an entry has a comma, ["a","b"].
type ListOption struct {
	Name    string
	Doc     string
	Default []string
}

// AnyOption is an [Option] of any type, or a [ListOption].
type AnyOption interface {
	// Describe returns the option's name, its default as text, and its documentation.
	Describe() (name, preset, doc string)
	asSetting() config.Option
}

// Of returns the option's value for the document being checked.
func (o *Option[T]) Of(pass *Pass) T {
	value := o.Default
	text, isSet := pass.planned.Options[o.Name]
	if !isSet {
		return value
	}
	// The text was checked when it was set.
	switch into := any(&value).(type) {
	case *string:
		*into = text
	case *int:
		*into, _ = strconv.Atoi(text)
	case *bool:
		*into, _ = strconv.ParseBool(text)
	}
	return value
}

// Describe implements [AnyOption].
func (o *Option[T]) Describe() (name, preset, doc string) {
	return o.Name, fmt.Sprint(o.Default), o.Doc
}

func (o *Option[T]) asSetting() config.Option {
	setting := config.Option{Name: o.Name}
	switch any(o.Default).(type) {
	case int:
		setting.Kind = config.NumberOption
	case bool:
		setting.Kind = config.SwitchOption
	}
	for _, choice := range o.OneOf {
		setting.OneOf = append(setting.OneOf, fmt.Sprint(choice))
	}
	return setting
}

// Of returns the option's value for the document being checked.
func (o *ListOption) Of(pass *Pass) []string {
	text, isSet := pass.planned.Options[o.Name]
	if !isSet {
		return slices.Clone(o.Default)
	}
	entries, _ := config.ParseList(text) // it was checked when it was set
	return entries
}

// Describe implements [AnyOption].
func (o *ListOption) Describe() (name, preset, doc string) {
	return o.Name, config.FormatList(o.Default), o.Doc
}

func (o *ListOption) asSetting() config.Option {
	return config.Option{Name: o.Name, Kind: config.ListOption}
}

// scriptOption is an option that a script reads by itself.
type scriptOption config.Option

func (o scriptOption) Describe() (name, preset, doc string) { return o.Name, o.Default, o.Doc }
func (o scriptOption) asSetting() config.Option             { return config.Option(o) }
