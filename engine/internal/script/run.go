package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/claims"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// Input is what a script sees of one document.
type Input struct {
	Path      string
	File      *tree.File
	Handoff   *handoff.Handoff
	Citations func() []handoff.Citation

	Options      []starlark.Value // in the order of [Header.Options]
	Strict       bool
	AsOf         *time.Time
	Repository   *repo.Repository
	Age          Age
	Verification *claims.Result
	Currency     *handoff.Currency
}

// Finding is a call of ctx.report. A nil node stands for the whole document.
type Finding struct {
	Node    *tree.Node
	Message string
	Guess   bool
}

// Check runs the script on one document.
func (s *Script) Check(ctx context.Context, input Input, patience *Patience) ([]Finding, error) {
	if err := cmp.Or(s.failure, patience.exhausted()); err != nil {
		return nil, err
	}
	started := time.Now()
	findings, err := supervise(ctx, s.module, s.check.Position(), func(thread *starlark.Thread) ([]Finding, error) {
		c := &call{Input: input, script: s}
		result, err := starlark.Call(thread, s.check, starlark.Tuple{c.document(), c.context()}, nil)
		if err == nil && result.Type() != "bool" && result.Truth() {
			err = fmt.Errorf("%s: what check returns is not reported; pass each finding to ctx.report", s.check.Position())
		}
		return c.findings, err
	})
	patience.note(err, time.Since(started))
	return findings, err
}

// call is one run of check.
type call struct {
	Input
	script   *Script
	findings []Finding
	children map[*tree.Node]starlark.Value
}

func (c *call) document() *object {
	return newObject("doc", c, handoff.Value{Text: c.File.Text, Node: c.File.Root}, attributes{
		"path":      constant(starlark.String(c.Path)),
		"dialect":   constant(starlark.String(c.Handoff.Dialect)),
		"syntax":    constant(starlark.String(c.File.Syntax)),
		"text":      constant(starlark.String(c.File.Text)),
		"tree":      constant(c.node(c.File.Root)),
		"data":      constant(c.node(c.File.Data())),
		"handoff":   optional(c.Handoff, c.model),
		"citations": lazy(func() starlark.Value { return listOf(c.Citations(), c.citation) }),
	})
}

func (c *call) context() *object {
	return newObject("ctx", c, handoff.Value{}, attributes{
		"report":       constant(starlark.NewBuiltin("report", c.report)),
		"strict":       constant(starlark.Bool(c.Strict)),
		"as_of":        optional(c.AsOf, func(asOf *time.Time) starlark.Value { return seconds(*asOf) }),
		"age":          optional(&c.Age, c.age),
		"verification": optional(c.Verification, c.verification),
		"currency":     optional(c.Currency, c.currency),
		"repository":   optional(c.Repository, c.repository),
		"options":      c.options,
	})
}

func (c *call) options() (starlark.Value, error) {
	options := starlark.NewDict(len(c.Options))
	for i, setting := range c.Options {
		if err := options.SetKey(starlark.String(c.script.Options[i].Name), setting); err != nil {
			return nil, err
		}
	}
	return options, nil
}

func (c *call) report(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var at starlark.Value
	var finding Finding
	if err := starlark.UnpackArgs(builtin.Name(), args, named, "at", &at, "message", &finding.Message, "guess?", &finding.Guess); err != nil {
		return nil, err
	}
	if place, ok := at.(placed); ok {
		_, value := place.place()
		finding.Node = value.Node
	} else if at != starlark.None {
		return nil, fmt.Errorf("report: a %s has no position; pass the value or node that it came from, or None for the whole document", at.Type())
	}
	if strings.TrimSpace(finding.Message) == "" {
		return nil, errors.New("report: the message is empty; say what to write")
	}
	c.findings = append(c.findings, finding)
	return starlark.None, nil
}
