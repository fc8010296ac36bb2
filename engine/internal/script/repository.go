package script

import (
	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

func (c *call) repository() starlark.Value {
	r := c.Repository
	if r == nil {
		return starlark.None
	}
	return newObject("repository", c, handoff.Value{}, attributes{
		"head":        constant(c.mirror(r.Head())),
		"shallow":     constant(c.mirror(r.Shallow())),
		"branch":      fact(c, r.Branch),
		"uncommitted": fact(c, r.Uncommitted),
		"state":       question(c, "state", r.State),
		"resolve":     question(c, "resolve", r.Resolve),
		"last_change": question(c, "last_change", func(path string) (*repo.Commit, error) {
			commit, err := r.LastChange(path)
			if commit.ID == "" {
				return nil, err
			}
			return &commit, err
		}),
		"recent": question(c, "recent", func(count int) ([]repo.Commit, error) {
			if r.Head() == "" || count <= 0 {
				return nil, nil
			}
			return r.Recent(r.Head(), count)
		}),
	})
}

func fact[Answer any](c *call, ask func() (Answer, error)) func() (starlark.Value, error) {
	return func() (starlark.Value, error) {
		answer, err := ask()
		return c.mirror(answer), err
	}
}

func question[Argument string | int, Answer any](c *call, name string, ask func(Argument) (Answer, error)) func() (starlark.Value, error) {
	return constant(starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		var argument Argument
		if err := starlark.UnpackPositionalArgs(name, args, named, 1, &argument); err != nil {
			return nil, err
		}
		answer, err := ask(argument)
		return c.mirror(answer), err
	}))
}
