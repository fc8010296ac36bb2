package schema

import (
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// keyFault says how an object's keys differ from those of its shape.
func keyFault(shape *handoff.Shape, object *tree.Node) string {
	names := shape.KeyNames()
	for _, member := range object.Children {
		if !slices.Contains(names, member.Key) {
			return "has the unknown key " + prose.Quote(member.Key)
		}
	}
	var choices []string
	for _, key := range shape.Keys {
		if key.Optional {
			choices = append(choices, key.Name)
		} else if object.Get(key.Name) == nil {
			return "lacks " + key.Name
		}
	}
	if len(object.Children) == len(names) {
		return "has both " + prose.List(choices, "and")
	}
	return "lacks " + prose.List(choices, "or")
}
