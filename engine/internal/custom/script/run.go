package script

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/tree"
)

// session is a script in one run.
type session struct {
	*script
	ctx      context.Context
	patience patience
	// others holds the documents of each project as scripts see them, so that each is converted once.
	others memo.Map[*custom.Project, []sharedDocument]
}

func (s *script) start(ctx context.Context) custom.Check { return (&session{script: s, ctx: ctx}).run }

func (s *session) run(input custom.Input) ([]custom.Diagnostic, error) {
	if err := cmp.Or(s.failure, s.patience.exhausted()); err != nil {
		return nil, err
	}
	started := time.Now()
	findings, err := supervise(s.ctx, s.module, s.check.Position(), func(thread *starlark.Thread) ([]custom.Diagnostic, error) {
		c := &call{Input: input, session: s}
		result, err := starlark.Call(thread, s.check, starlark.Tuple{c.document(), c.context()}, nil)
		if err == nil && result.Type() != "bool" && result.Truth() {
			err = fmt.Errorf("%s: what check returns is not reported; pass each finding to ctx.report", s.check.Position())
		}
		return c.findings, err
	})
	s.patience.note(err, time.Since(started))
	return findings, s.explainNone(err, input)
}

// call is one run of check, or else the keeper of a shared document.
type call struct {
	custom.Input
	session       *session
	findings      []custom.Diagnostic
	children      map[*tree.Node]starlark.Value
	otherHandoffs *starlark.List

	// shared is set for a document of ctx.others, which many goroutines read. Its values are frozen.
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
		"currency":     lazy(c.currency),
		"repository":   optional(c.Repository, c.repository),
		"options":      c.options,
	})
}

func (c *call) options() (starlark.Value, error) {
	options := starlark.NewDict(len(c.Options))
	for _, option := range c.session.Options {
		written, isSet := c.Options[option.Name]
		if !isSet {
			written = option.Default
		}
		if err := options.SetKey(starlark.String(option.Name), valueOf(option.Kind, written)); err != nil {
			return nil, err
		}
	}
	return options, nil
}
