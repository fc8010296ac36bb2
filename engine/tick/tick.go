// Package tick marks the steps of a Markdown handoff as done, and keeps every other byte. It may change.
package tick

import (
	"errors"
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// ErrFinished says that a number is that of a step in a list which is all ticked, while work is open in another.
var ErrFinished = errors.New("ticked already")

// Steps returns a handoff's bytes with some steps ticked, by the numbers that a receiver is shown.
// It writes nothing, and makes sure that the new text reads as meant. A step that is done already stays as it is.
func Steps(linter *engine.Linter, document *engine.Document, numbers []int) ([]byte, error) {
	h, file := document.Handoff, document.File
	switch {
	case h == nil:
		return nil, fmt.Errorf("it cannot be read: %w", file.Fault)
	case file.Syntax != tree.Markdown:
		return nil, errors.New("it is not Markdown, so its steps have no boxes; edit it by hand")
	case h.Route != nil:
		return nil, errors.New("a routed handoff has a next role, and no steps to tick")
	case len(numbers) == 0:
		return file.Apply(), nil
	}
	if line := tickedBefore(linter, document, numbers[0]); line > 0 {
		return nil, fmt.Errorf("%w, on line %d; to tick the work that is still open, first take the finished steps out", ErrFinished, line)
	}
	if h.Unsure {
		return nil, errors.New(`it is not clear which list holds its steps; tick the box by hand, or write "Next step: …" at the top`)
	}
	return withBoxes(linter, document, numbers)
}

func withBoxes(linter *engine.Linter, document *engine.Document, numbers []int) ([]byte, error) {
	h, file := document.Handoff, document.File
	var edits []tree.Edit
	numberOnLine := map[int]int{}
	for _, number := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		if number < 1 || number > len(h.StepList) {
			return nil, fmt.Errorf("there is no step %d, as it lists %s", number, prose.Count(len(h.StepList), "step"))
		}
		if step := h.StepList[number-1]; !step.Done {
			edits, numberOnLine[lineOf(file, step.Value)] = append(edits, boxFor(file, step.Value)...), number
		}
	}
	if len(edits) > 0 && len(h.StepList) == 1 {
		edits = append(edits, boxesOfRepeats(file, h.StepList[0].Value)...)
	}
	changed := file.Apply(edits...)
	ticked, err := linter.LoadBytes(document.Path, changed)
	switch {
	case err != nil:
		return nil, err
	case ticked.Handoff == nil:
		return nil, errors.New("it could not be read with a box there; edit it by hand")
	}
	for _, step := range ticked.Handoff.NextSteps {
		if number, ok := numberOnLine[lineOf(ticked.File, step)]; ok {
			return nil, fmt.Errorf("step %d is written in a way that takes no box; edit it by hand", number)
		}
	}
	return changed, nil
}

// tickedBefore returns the line of a ticked step that would have that number if it were open again, or 0.
// Once a list is all ticked, another one gives the numbers, and a second run of the same command must not go on in that one.
func tickedBefore(linter *engine.Linter, document *engine.Document, number int) int {
	h, file := document.Handoff, document.File
	if number < 1 || !h.Unsure && slices.ContainsFunc(h.StepList, func(step handoff.ListedStep) bool { return step.Done }) {
		return 0
	}
	const mostBytes = 1 << 19 // of all the readings together
	for _, box := range anyTickedBox().FindAllStringIndex(file.Text, 1+mostBytes/(len(file.Text)+1)) {
		line := file.Position(box[0]).Line
		earlier, err := linter.LoadBytes(document.Path, file.Apply(tree.Edit{Range: tree.Range{Start: box[0], End: box[1]}}))
		if err != nil || earlier.Handoff == nil || earlier.Handoff.Unsure || number > len(earlier.Handoff.StepList) {
			continue
		}
		if step := earlier.Handoff.StepList[number-1]; !step.Done && lineOf(earlier.File, step.Value) == line {
			return line
		}
	}
	return 0
}

func lineOf(file *tree.File, step handoff.Value) int {
	return file.Position(step.Node.Range.Start).Line
}
