package schema

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var missingText = &engine.Rule{
	Code:    "missing_text",
	Summary: "A value that must be text says something",
	Tags:    []string{tag.Schema},
	Why: `A blank value, or a filler such as "TBD" or "unknown", leaves the receiver with nothing.
In handoff-v1, text is also one line without control or invisible characters. In the other
dialects it may hold line breaks and tabs, and "none" is a fair entry in a list.`,
	Example: engine.Example{
		File: sample.File,
		Bad:  sample.Head + "status: in_progress\nnext_action: TBD\n" + sample.Lists,
		Good: sample.Valid,
	},
	Check: func(pass *engine.Pass) {
		for _, field := range pass.Handoff.Fields {
			node, kind := field.Node, field.Shape.Type
			if kind != handoff.TextType && kind != handoff.LineType {
				continue
			}
			switch {
			case node.Kind == tree.Absent:
				pass.Report(node, "%s is missing; add it, with text", node.Location())
			case !field.Fits && node.Parent.Kind != tree.Array:
				pass.Report(node, "%s must be text in a string, not %s", node.Location(), node.Describe())
			case field.Fits:
				if fault := field.TextFault(); fault != "" {
					pass.Report(node, "%s %s", node.Location(), fault)
				}
			}
		}
	},
}
