package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var invalidSchema = &engine.Rule{
	Code:    "invalid_schema",
	Summary: "The document has its dialect's keys, types and values",
	Tags:    []string{tag.Schema},
	Why: `The program that reads the handoff expects its dialect's shape, and stops, or skips the file
in silence, when a key is missing or a value has the wrong type. An element with the wrong keys is
reported once, and not looked into. In a team's own dialect, the shape is its JSON Schema.`,
	Example: engine.Example{
		File: sample.File,
		Bad:  sample.Head + "status: In progress\nnext_action: Replay Monday's export on staging\n" + sample.Lists,
		Good: sample.Valid,
	},
	Check: func(pass *engine.Pass) {
		if declared := pass.Handoff.Declared; declared != nil {
			for _, departure := range declared.Schema {
				pass.Report(departure.Node, "%s", departure.Message)
			}
		}
		for _, field := range pass.Handoff.Fields {
			if hasOwnRule(field) {
				continue
			}
			shape, node := field.Shape, field.Node
			switch {
			case !field.Fits:
				reportMisfit(pass, shape, node)
			case shape.Type == handoff.ObjectType:
				reportKeys(pass, shape, node)
			case shape.NonEmpty && len(node.Children) == 0:
				pass.Report(node, "%s is empty; list at least one entry", node.Location())
			case shape.Labels:
				reportRepeats(pass, node)
			}
		}
	},
}

// hasOwnRule reports the types whose faults have another code.
func hasOwnRule(field handoff.Field) bool {
	switch field.Shape.Type {
	case handoff.TextType:
		return field.Node.Parent.Kind != tree.Array || field.Fits
	case handoff.LineType, handoff.ReferenceType, handoff.PathType, handoff.URLType, handoff.TimeType:
		return true
	}
	return false
}

func reportMisfit(pass *engine.Pass, shape *handoff.Shape, node *tree.Node) {
	name := node.Location()
	if name == "$" {
		name = "the document"
	}
	switch {
	case node.Kind == tree.Absent:
		pass.Report(node, "%s is missing; add it as %s", name, expected(shape))
	case shape.Type == handoff.ElementType && node.Kind == tree.Object:
		pass.Report(node, "%s %s; give it exactly %s", name, keyFault(shape, node), prose.List(shape.KeyNames(), "and"))
	case node.Kind == tree.String && len(shape.OneOf) > 0 && shape.Type == handoff.StringType:
		pass.Emit(engine.Diagnostic{
			Node: node, Fix: respell(node, shape.OneOf),
			Message: fmt.Sprintf("%s must be %s, not %s%s", name, expected(shape), prose.Quote(node.Text), prose.Suggest(node.Text, shape.OneOf)),
		})
	default:
		pass.Report(node, "%s must be %s, not %s", name, expected(shape), node.Describe())
	}
}

func expected(shape *handoff.Shape) string {
	switch shape.Type {
	case handoff.ObjectType, handoff.ElementType:
		if len(shape.Keys) == 0 || len(shape.Keys) > 3 {
			return "an object"
		}
		return "an object with " + prose.List(shape.KeyNames(), "and")
	case handoff.ArrayType:
		if shape.Labels {
			return "an array of labels"
		}
		return "an array"
	case handoff.BoolType:
		return "true or false"
	case handoff.CountType:
		return "a whole number of 0 or more"
	case handoff.NumberType:
		return "the integer " + prose.List(shape.OneOf, "or")
	case handoff.IDType:
		if len(shape.OneOf) > 0 && strings.Trim(shape.OneOf[0], "0123456789") != "" {
			return "the file's stem, in digits (rename the file to <id>.json)"
		}
		if len(shape.OneOf) > 0 {
			return "the string " + prose.Quote(shape.OneOf[0]) + ", as in the file's name"
		}
		return `an id in quotes, such as "7"`
	}
	if len(shape.OneOf) > 0 {
		return "one of " + prose.List(shape.OneOf, "or")
	}
	return "a string"
}

// respell fixes a value that differs from an allowed one only in case, spaces and dashes.
func respell(node *tree.Node, allowed []string) []tree.Edit {
	written := strings.Join(prose.Words(node.Text), "_")
	if slices.Contains(allowed, written) && strings.Trim(strings.ToLower(node.Text), written+" -") == "" {
		return node.Replace(written)
	}
	return nil
}

func reportKeys(pass *engine.Pass, shape *handoff.Shape, object *tree.Node) {
	var missing []string
	for _, key := range shape.Keys {
		member := object.Get(key.Name)
		if member == nil && !key.Optional {
			missing = append(missing, key.Name)
		}
		if key.Needs != "" && isSet(member) && !isSet(object.Get(key.Needs)) {
			pass.Report(member, "%s needs a %s; add one, or remove %[1]s", key.Name, key.Needs)
		}
	}
	// In frontmatter, the finding at each key says it all.
	if len(missing) > 0 && object != pass.File.Frontmatter {
		pass.Report(object, "the %s dialect needs keys that are missing: add %s", pass.Handoff.Dialect, prose.List(missing, "and"))
	}
}

func isSet(member *tree.Node) bool { return member != nil && member.Kind != tree.Null }

func reportRepeats(pass *engine.Pass, labels *tree.Node) {
	seen := map[string]bool{}
	for _, label := range labels.Children {
		if seen[label.Text] {
			pass.Report(labels.Span(label.Range), "the label %s is cited twice; cite it once", prose.Quote(label.Text))
			return
		}
		seen[label.Text] = true
	}
}
