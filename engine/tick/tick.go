// Package tick marks the steps of a Markdown handoff as done, and keeps every other byte. It may change.
package tick

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Edits returns the edits that tick a handoff's steps, by their numbers. A step that is done already needs none.
func Edits(document *engine.Document, numbers []int) (edits []tree.Edit, err error) {
	h, file := document.Handoff, document.File
	switch {
	case h == nil:
		return nil, fmt.Errorf("it cannot be read: %w", file.Fault)
	case file.Syntax != tree.Markdown:
		return nil, errors.New("it is not Markdown, so its steps have no boxes; edit it by hand")
	case h.Route != nil:
		return nil, errors.New("a routed handoff has a next role, and no steps to tick")
	case h.Unsure:
		return nil, errors.New(`it is not clear which list holds its steps; tick the box by hand, or write a line "Next step: …" at the top`)
	}
	for _, number := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		// Once a list is all ticked, another one may give the numbers. The same command must not then go on in that one.
		if number > 0 && number <= len(h.TickedList) && len(h.NextSteps) > 0 {
			line := file.Position(h.TickedList[number-1].Node.Range.Start).Line
			return nil, fmt.Errorf("%w on line %d; to tick in the list that is open, first take the finished one out", ErrTicked, line)
		}
		if number < 1 || number > len(h.StepList) {
			return nil, fmt.Errorf("it has no step %d, but %s", number, prose.Count(len(h.StepList), "step"))
		}
		if step := h.StepList[number-1]; !step.Done {
			box, ok := boxFor(file, step.Node)
			if !ok {
				return nil, fmt.Errorf("step %d is written in a way that takes no box; edit it by hand", number)
			}
			edits = append(edits, box...)
		}
	}
	return edits, nil
}

// ErrTicked says that a number is that of a step in a list which is all ticked.
var ErrTicked = errors.New("that step is ticked already")

// File returns a file's bytes before and after its steps are ticked. It writes nothing, and makes sure that the new text reads as meant.
func File(linter *engine.Linter, path string, numbers []int) (before, after []byte, err error) {
	document, err := linter.Load(path)
	if err != nil {
		return nil, nil, err
	}
	edits, err := Edits(document, numbers)
	if err != nil {
		return nil, nil, err
	}
	before, after = document.File.Apply(), document.File.Apply(edits...)
	ticked, err := linter.LoadBytes(path, after)
	if err != nil {
		return nil, nil, err
	}
	for _, number := range numbers {
		line := document.File.Position(document.Handoff.StepList[number-1].Node.Range.Start).Line
		isStillOpen := func(step handoff.Value) bool { return ticked.File.Position(step.Node.Range.Start).Line == line }
		if ticked.Handoff == nil || slices.ContainsFunc(ticked.Handoff.NextSteps, isStillOpen) {
			return nil, nil, fmt.Errorf("step %d would still read as open with a box; edit it by hand", number)
		}
	}
	return before, after, nil
}

const tickedBox = "[x] "

// boxFor returns the edits that fill a step's box, or give it one before its text.
func boxFor(file *tree.File, step *tree.Node) (edits []tree.Edit, ok bool) {
	insert := func(at int, text string) tree.Edit {
		return tree.Edit{Range: tree.Range{Start: at, End: at}, Text: text}
	}
	at, ok := textStart(step)
	if !ok {
		return nil, false
	}
	line := file.Line(at)
	if open := strings.Index(file.Text[line.Start:min(line.End, at+len(tickedBox))], "[ ]"); open >= 0 {
		mark := line.Start + open + len("[")
		return []tree.Edit{{Range: tree.Range{Start: mark, End: mark + 1}, Text: "x"}}, true
	}
	// In YAML without quotes, a bracket would open a list.
	if step.Plain {
		return []tree.Edit{insert(at, `"`+tickedBox), insert(step.Range.End, `"`)}, !strings.ContainsAny(step.Raw(), `"\`)
	}
	return []tree.Edit{insert(at, tickedBox)}, true
}

// textStart returns where a step's own words start: after a list's marker or a label such as "Next step:".
func textStart(step *tree.Node) (offset int, ok bool) {
	switch step.Kind {
	case tree.Item:
		return step.TextRange.End - len(step.Statement()), true
	case tree.Section:
		return step.KeyRange.Start, true
	case tree.Paragraph:
		if step.Text == "" {
			return step.Range.Start, true
		}
		return step.TextRange.Start, true
	case tree.String, tree.Cell:
		return step.TextRange.Start, true
	case tree.Row:
		worded := slices.IndexFunc(step.Children, func(cell *tree.Node) bool { return strings.ContainsFunc(cell.Text, unicode.IsLetter) })
		return step.Children[max(worded, 0)].TextRange.Start, true
	}
	return 0, false
}
