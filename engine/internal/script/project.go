package script

import (
	"go.starlark.net/starlark"
)

// Handoffs holds a project's handoffs as scripts see them. All the scripts of a run share it, so each is converted once.
type Handoffs struct {
	paths     []string
	documents []starlark.Value
}

// Share prepares documents for ctx.others.
func Share(documents []Document) *Handoffs {
	shared := &Handoffs{}
	for _, document := range documents {
		c := &call{Input: Input{Document: document}, shared: true}
		shared.paths = append(shared.paths, document.ProjectPath())
		shared.documents = append(shared.documents, c.document())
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
	all, err := c.Handoffs()
	restart()
	if err != nil {
		return nil, err
	}
	own := c.ProjectPath()
	others := make([]starlark.Value, 0, len(all.documents))
	for i, document := range all.documents {
		if all.paths[i] != own {
			others = append(others, document)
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
