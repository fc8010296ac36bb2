package declared

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// selector returns the values that a rule judges. One without text marks a place where a value is missing.
type selector func(*tree.File, *handoff.Handoff) []handoff.Value

// modelFields gives each field of the model, also under the names that handoff-v1 and the vocabulary have for it.
func modelFields(h *handoff.Handoff) map[string][]handoff.Value {
	reference := func(r handoff.Reference) handoff.Value { return r.Value }
	criteria, inputs := valuesOf(h.Criteria, func(c handoff.Criterion) handoff.Value { return c.Value }), valuesOf(h.Inputs, reference)
	return map[string][]handoff.Value{
		"title": {h.Title}, "objective": {h.Objective}, "owner": {h.Owner}, "status": {h.StatusText},
		"branch": {h.Branch}, "commit": {h.Commit}, "updated": {h.Updated.Value}, "updated_at": {h.Updated.Value},
		"next_steps": h.NextSteps, "next_step": h.NextSteps, "next_action": h.NextSteps,
		"completed": h.Completed, "running": h.Running, "criteria": criteria, "completion_criteria": criteria,
		"blockers": valuesOf(h.Blockers, func(b handoff.Blocker) handoff.Value { return b.Value }),
		"evidence": valuesOf(h.Evidence, reference), "inputs": inputs, "references": inputs,
		"constraints": h.Constraints, "decisions": h.Decisions,
	}
}

// targetsOf gives the path and URL behind each label of a field of references.
func targetsOf(field string, h *handoff.Handoff) map[*tree.Node][]handoff.Value {
	var references []handoff.Reference
	switch field {
	case "inputs", "references":
		references = h.Inputs
	case "evidence":
		references = h.Evidence
	}
	targets := map[*tree.Node][]handoff.Value{}
	for _, reference := range references {
		targets[reference.Node] = []handoff.Value{reference.Path, reference.URL}
	}
	return targets
}

func valuesOf[T any](list []T, value func(T) handoff.Value) []handoff.Value {
	values := make([]handoff.Value, len(list))
	for i, entry := range list {
		values[i] = value(entry)
	}
	return values
}

func orMissing(values []handoff.Value, at *tree.Node) []handoff.Value {
	if len(values) == 0 {
		return []handoff.Value{{Node: at}}
	}
	return values
}

func selectorOf(field string) (selector, error) {
	names := slices.Sorted(maps.Keys(modelFields(&handoff.Handoff{})))
	switch {
	case field == "$":
		return func(file *tree.File, _ *handoff.Handoff) []handoff.Value {
			return []handoff.Value{{Text: file.Text, Node: file.Root}}
		}, nil
	case slices.Contains(names, field):
		return func(file *tree.File, model *handoff.Handoff) []handoff.Value {
			return orMissing(modelFields(model)[field], file.Data().Get(field))
		}, nil
	}
	steps, ok := parseLocation(strings.TrimPrefix(field, "$."))
	if !ok {
		return nil, fmt.Errorf("%q is neither a field of the model nor a location; write one such as objective or inputs[*].url", field)
	}
	// A misspelt field would otherwise be a location that selects nothing, in silence.
	if key := steps[0].key; !strings.HasPrefix(field, "$.") && !slices.Contains(names, key) {
		if near, ok := config.Misspelt(key, names); ok {
			return nil, fmt.Errorf("unknown field %q; did you mean %q? For a key of that name, write $.%s", key, near, field)
		}
	}
	return func(file *tree.File, _ *handoff.Handoff) []handoff.Value {
		if len(steps) == 1 && file.Syntax == tree.Markdown && file.Frontmatter.Get(steps[0].key) == nil {
			return orMissing(labelled(file, steps[0].key), nil)
		}
		return follow(file.Data(), steps)
	}, nil
}

// step is a key or, without one, an index.
type step struct {
	key   string
	index int
}

const anyIndex = -1

func parseLocation(location string) (steps []step, ok bool) {
	for part := range strings.SplitSeq(location, ".") {
		pieces := strings.Split(part, "[")
		if pieces[0] == "" || strings.ContainsAny(pieces[0], "]*") {
			return nil, false
		}
		steps = append(steps, step{key: pieces[0]})
		for _, piece := range pieces[1:] {
			digits, closed := strings.CutSuffix(piece, "]")
			index, err := strconv.Atoi(digits)
			if !closed || digits != "*" && (err != nil || index < 0) {
				return nil, false
			}
			if digits == "*" {
				index = anyIndex
			}
			steps = append(steps, step{index: index})
		}
	}
	return steps, true
}

func follow(node *tree.Node, steps []step) (values []handoff.Value) {
	switch {
	case node == nil:
	case len(steps) == 0 && node.IsText():
		return []handoff.Value{{Text: node.Text, Node: node}}
	case len(steps) == 0 && node.Kind == tree.Array:
		return follow(node, []step{{index: anyIndex}})
	case len(steps) == 0:
		if node.Kind == tree.Bool || node.Kind == tree.Number || len(node.Children) > 0 {
			return []handoff.Value{{Text: node.Raw(), Node: node}}
		}
	case steps[0].key != "":
		return follow(node.Slot(steps[0].key), steps[1:])
	case node.Kind == tree.Array:
		for i, element := range node.Children {
			if steps[0].index == anyIndex || steps[0].index == i {
				values = append(values, follow(element, steps[1:])...)
			}
		}
	}
	return orMissing(values, node)
}

// labelled finds the lines of the form "Key: value", which are to Markdown what keys are to data.
func labelled(file *tree.File, key string) (values []handoff.Value) {
	words := prose.Words(key)
	for node := range file.Root.All() {
		if (node.Kind == tree.Paragraph || node.Kind == tree.Item) && node.Key != "" && slices.Equal(prose.Words(node.Key), words) {
			values = append(values, handoff.Value{Text: node.Text, Node: node})
		}
	}
	return values
}

// sectionsTitled selects whole sections, with their headings. JSON and YAML have none to miss.
func sectionsTitled(title string) selector {
	wanted := titleWords(title)
	return func(file *tree.File, _ *handoff.Handoff) (values []handoff.Value) {
		if file.Syntax != tree.Markdown {
			return nil
		}
		end := 0
		for node := range file.Root.All() {
			if node.Kind != tree.Section || node.Range.Start < end {
				continue
			}
			label, _, _ := strings.Cut(strings.ReplaceAll(node.Key, "(", ":"), ":")
			if slices.Equal(titleWords(node.Key), wanted) || slices.Equal(titleWords(label), wanted) {
				values, end = append(values, handoff.Value{Text: node.Raw(), Node: node}), node.Range.End
			}
		}
		return orMissing(values, nil)
	}
}

func titleWords(title string) []string {
	words := prose.Words(title)
	for len(words) > 1 && strings.Trim(words[0], "0123456789") == "" {
		words = words[1:]
	}
	return words
}
