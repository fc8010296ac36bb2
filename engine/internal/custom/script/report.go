package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/tree"
)

func (c *call) report(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var at starlark.Value
	var fix starlark.Value = starlark.None
	var finding custom.Diagnostic
	err := starlark.UnpackArgs(builtin.Name(), args, named, "at", &at, "message", &finding.Message, "guess?", &finding.Guess, "fix?", &fix)
	if err != nil {
		return nil, err
	}
	value, err := c.valueAt(at)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(finding.Message) == "" {
		return nil, errors.New("report: the message is empty; say what to write")
	}
	finding.Node = value.Node
	finding.Fix, err = c.edits(at, value, fix)
	if err != nil {
		return nil, err
	}
	c.findings = append(c.findings, finding)
	return starlark.None, nil
}

func (c *call) valueAt(at starlark.Value) (handoff.Value, error) {
	if at == starlark.None {
		return handoff.Value{}, nil
	}
	place, ok := at.(placed)
	if !ok {
		const advice = "pass the value or node that it came from, or None for the whole document"
		return handoff.Value{}, fmt.Errorf("report: a %s has no position; %s", at.Type(), advice)
	}
	owner, value := place.place()
	if owner != nil && owner != c {
		return handoff.Value{}, errors.New("report: this place is in another handoff; report in doc, and name the other in the message")
	}
	return value, nil
}

func (c *call) edits(at starlark.Value, value handoff.Value, fix starlark.Value) ([]tree.Edit, error) {
	if fix == starlark.None {
		return nil, nil
	}
	replacement, ok := starlark.AsString(fix)
	if !ok {
		return nil, fmt.Errorf("report: fix takes the new text as a string, not %s", fix.Type())
	}
	// An empty match marks a place to insert at.
	hasText := value.Text != "" || at.Type() == "match"
	if value.Node == nil || !hasText {
		return nil, errors.New("report: a fix replaces the text that is reported, and here is none; report a value, or a match in doc or a value")
	}
	return custom.Replace(c.File, value, replacement), nil
}
