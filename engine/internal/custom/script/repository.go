package script

import (
	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/repo"
)

func (c *call) repository(r *repo.Repository) starlark.Value {
	recent := func(count int) ([]repo.Commit, error) {
		if r.Head() == "" || count <= 0 {
			return nil, nil
		}
		return r.Recent(r.Head(), count)
	}
	return c.group("repository", attributes{
		"head":        constant(text(r.Head())),
		"shallow":     constant(starlark.Bool(r.Shallow())),
		"branch":      asked(r.Branch, text),
		"uncommitted": asked(r.Uncommitted, texts),
		"state":       question("state", r.State, text),
		"resolve":     question("resolve", r.Resolve, text),
		"last_change": question("last_change", r.LastChange, c.commit),
		"recent":      question("recent", recent, c.commits),
	})
}

func (c *call) commit(commit repo.Commit) starlark.Value {
	if commit.ID == "" {
		return starlark.None
	}
	return c.group("commit", attributes{
		"id":      constant(text(commit.ID)),
		"subject": constant(text(commit.Subject)),
		"parents": each(commit.Parents, text),
		"files":   each(commit.Files, text),
	})
}

func (c *call) commits(commits []repo.Commit) starlark.Value { return listOf(commits, c.commit) }

// asked is an attribute whose value git gives.
func asked[Answer any](ask func() (Answer, error), convert func(Answer) starlark.Value) attribute {
	return func() (starlark.Value, error) {
		answer, err := ask()
		return convert(answer), err
	}
}

// question is a method with one argument.
func question[Argument string | int, Answer any](
	name string, ask func(Argument) (Answer, error), convert func(Answer) starlark.Value,
) attribute {
	method := func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		var argument Argument
		if err := starlark.UnpackPositionalArgs(name, args, named, 1, &argument); err != nil {
			return nil, err
		}
		answer, err := ask(argument)
		return convert(answer), err
	}
	return constant(starlark.NewBuiltin(name, method))
}
