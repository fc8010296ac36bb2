package script

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/claims"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// Document is a handoff that a script can read.
type Document struct {
	Path        string
	ProjectPath func() string
	File        *tree.File
	Handoff     *handoff.Handoff
	Citations   func() []handoff.Citation
}

// Input is what a script sees when it checks one document.
type Input struct {
	Document
	// Read and Handoffs reach the document's project.
	Read     func(path string) (text string, ok bool)
	Handoffs func() (*Handoffs, error)

	Options      []starlark.Value // in the order of [Header.Options]
	Strict       bool
	AsOf         *time.Time
	Repository   *repo.Repository
	Age          Age
	Verification *claims.Result
	Currency     *handoff.Currency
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

// call is one run of check, or else the keeper of a shared document.
type call struct {
	Input
	script        *Script
	findings      []Finding
	children      map[*tree.Node]starlark.Value
	otherHandoffs *starlark.List

	// shared is set for a document of [Handoffs], which many goroutines read. Its values are frozen.
	shared bool
	// mutex guards children, and the attributes of the call's objects.
	mutex sync.Mutex
}

// keep readies a value for being handed out again.
func (c *call) keep(value starlark.Value) starlark.Value {
	if c.shared {
		value.Freeze()
	}
	return value
}

func (c *call) document() *object {
	return newObject("doc", c, handoff.Value{Text: c.File.Text, Node: c.File.Root}, attributes{
		"path":         constant(starlark.String(c.Path)),
		"project_path": lazy(func() starlark.Value { return starlark.String(c.ProjectPath()) }),
		"dialect":      constant(starlark.String(c.Handoff.Dialect)),
		"syntax":       constant(starlark.String(c.File.Syntax)),
		"text":         constant(starlark.String(c.File.Text)),
		"tree":         constant(c.node(c.File.Root)),
		"data":         constant(c.node(c.File.Data())),
		"handoff":      optional(c.Handoff, c.model),
		"citations":    lazy(func() starlark.Value { return listOf(c.Citations(), c.citation) }),
	})
}

func (c *call) context() *object {
	return newObject("ctx", c, handoff.Value{}, attributes{
		"report":       constant(starlark.NewBuiltin("report", c.report)),
		"read":         constant(starlark.NewBuiltin("read", c.read)),
		"others":       constant(starlark.NewBuiltin("others", c.others)),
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
