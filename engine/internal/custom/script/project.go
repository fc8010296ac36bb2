package script

import (
	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/internal/custom"
)

// sharedDocument is one of ctx.others.
type sharedDocument struct {
	path  string
	value starlark.Value
}

func share(project *custom.Project) (shared []sharedDocument) {
	for _, document := range project.Documents {
		c := &call{Input: custom.Input{Document: document}, shared: true}
		shared = append(shared, sharedDocument{document.ProjectPath(), c.document()})
	}
	return shared
}

func (c *call) others(
	thread *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	if err := starlark.UnpackArgs(builtin.Name(), args, named); err != nil {
		return nil, err
	}
	if c.otherHandoffs != nil {
		return c.otherHandoffs, nil
	}
	// Searching a large project takes time that is not the script's.
	restart := stopClock(thread)
	project, err := c.Project()
	restart()
	if err != nil {
		return nil, err
	}
	own := c.ProjectPath()
	var others []starlark.Value
	for _, document := range c.session.others.Get(project, func() []sharedDocument { return share(project) }) {
		if document.path != own {
			others = append(others, document.value)
		}
	}
	c.otherHandoffs = starlark.NewList(others)
	return c.otherHandoffs, nil
}

func (c *call) read(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var path string
	if err := starlark.UnpackArgs(builtin.Name(), args, named, "path", &path); err != nil {
		return nil, err
	}
	content, ok := c.Read(path)
	if !ok {
		return starlark.None, nil
	}
	return starlark.String(content), nil
}
