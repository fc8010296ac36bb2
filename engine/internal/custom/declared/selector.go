package declared

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// selector returns the values that a rule judges. One without text marks a place where a value is missing.
type selector func(custom.Document) []handoff.Value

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

// The fields that are not the model's.
const (
	allText     = "$"
	projectPath = "project_path"
)

// isSingle reports whether a field never has more than one value. The model gives such a field even when it is empty.
func isSingle(field string) bool {
	return field == allText || field == projectPath || len(modelFields(&handoff.Handoff{})[field]) == 1
}

func selectorOf(field string) (selector, error) {
	names := slices.Sorted(maps.Keys(modelFields(&handoff.Handoff{})))
	switch {
	case field == allText:
		return func(d custom.Document) []handoff.Value {
			return []handoff.Value{{Text: d.File.Text, Node: d.File.Root}}
		}, nil
	case field == projectPath:
		return func(d custom.Document) []handoff.Value { return []handoff.Value{{Text: d.ProjectPath()}} }, nil
	case slices.Contains(names, field):
		return func(d custom.Document) []handoff.Value {
			return orMissing(modelFields(d.Handoff)[field], d.File.Data().Get(field))
		}, nil
	}
	steps, ok := parseLocation(strings.TrimPrefix(field, "$."))
	if !ok {
		return nil, fmt.Errorf("%q is neither a field of the model nor a location; write one such as objective or inputs[*].url", field)
	}
	// A misspelt field would otherwise be a location that selects nothing, in silence.
	key := steps[0].key
	if !strings.HasPrefix(field, "$.") && !slices.Contains(names, key) {
		if near, ok := config.Misspelt(key, append(names, projectPath)); ok {
			return nil, fmt.Errorf("unknown field %q; did you mean %q? For a key of that name, write $.%s", key, near, field)
		}
	}
	return func(d custom.Document) []handoff.Value {
		data := d.File.Data()
		switch {
		case field == "blockers[*].owner" && !holdsObjects(data.Get(key)):
			return blockerOwners(d.Handoff)
		case field == key+"[*]" && data.Get(key) == nil && !isSingle(key):
			return modelFields(d.Handoff)[key]
		case len(steps) == 1 && d.File.Syntax == tree.Markdown && data.Get(key) == nil:
			return orMissing(labelled(d.File, key), nil)
		}
		return follow(data, steps)
	}, nil
}

func holdsObjects(list *tree.Node) bool {
	return list != nil && list.Kind == tree.Array && len(list.Children) > 0 && list.Children[0].Kind == tree.Object
}

// blockerOwners serves the handoffs in which a blocker is prose, and has no keys.
func blockerOwners(model *handoff.Handoff) (owners []handoff.Value) {
	for _, blocker := range model.Blockers {
		if blocker.Owner.Stated() {
			owners = append(owners, blocker.Owner)
		} else if !blocker.Tentative {
			owners = append(owners, handoff.Value{Node: blocker.Node})
		}
	}
	return owners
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

// follow returns the values at a location. A list that is empty, or not there, has no entry that could be missing.
func follow(node *tree.Node, steps []step) []handoff.Value {
	if node == nil || node.Kind == tree.Absent || node.Kind == tree.Null {
		if slices.Contains(steps, step{index: anyIndex}) {
			return nil
		}
	}
	if node == nil {
		return orMissing(nil, nil)
	}
	if len(steps) == 0 {
		return orMissing(valuesAt(node), node)
	}
	next, rest := steps[0], steps[1:]
	switch {
	case next.key != "":
		return follow(node.Slot(next.key), rest)
	case node.Kind != tree.Array || next.index >= len(node.Children):
		return orMissing(nil, node)
	case next.index != anyIndex:
		return follow(node.Children[next.index], rest)
	}
	var values []handoff.Value
	for _, element := range node.Children {
		values = append(values, follow(element, rest)...)
	}
	return values
}

func valuesAt(node *tree.Node) []handoff.Value {
	switch {
	case node.IsText():
		return []handoff.Value{{Text: node.Text, Node: node}}
	case node.Kind == tree.Array:
		return follow(node, []step{{index: anyIndex}})
	case node.Kind == tree.Bool || node.Kind == tree.Number || len(node.Children) > 0:
		return []handoff.Value{{Text: node.Raw(), Node: node}}
	}
	return nil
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
	wanted := WordsOfTitle(title)
	return func(d custom.Document) (values []handoff.Value) {
		file := d.File
		if file.Syntax != tree.Markdown {
			return nil
		}
		end := 0
		for node := range file.Root.All() {
			if node.Kind != tree.Section || node.Range.Start < end {
				continue
			}
			label, _, _ := strings.Cut(strings.ReplaceAll(node.Key, "(", ":"), ":")
			if slices.Equal(WordsOfTitle(node.Key), wanted) || slices.Equal(WordsOfTitle(label), wanted) {
				values, end = append(values, handoff.Value{Text: node.Raw(), Node: node}), node.Range.End
			}
		}
		return orMissing(values, nil)
	}
}

// itemsOf returns the list items and table rows of a section, without those that are part of another.
func itemsOf(node *tree.Node) (items []handoff.Value) {
	for _, child := range node.Children {
		if child.Kind == tree.Item || child.Kind == tree.Row {
			items = append(items, handoff.Value{Text: child.Raw(), Node: child})
		} else {
			items = append(items, itemsOf(child)...)
		}
	}
	return items
}

// WordsOfTitle returns what counts in a heading: its words, without their case or a number in front.
func WordsOfTitle(title string) []string {
	words := prose.Words(title)
	for len(words) > 1 && strings.Trim(words[0], "0123456789") == "" {
		words = words[1:]
	}
	return words
}
