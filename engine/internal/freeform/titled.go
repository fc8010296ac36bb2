package freeform

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// titled reads a title with things under it, which is either one step or a group of them.
func (r stepReader) titled(title handoff.Value) {
	node := title.Node
	if r.isDone(title) {
		r.add(title)
		return
	}
	// A numbered item is a step however it is worded, unless it only says how urgent the ones under it are.
	isStep := isNumbered(node) || r.namesStep(strings.TrimRight(title.Text, ":*"))
	if isStep && !r.holdsSteps(title) {
		r.addWithDetails(title)
		return
	}
	count := len(r.list.entries)
	r.below(node)
	// "Minimum crew size" above nothing but a description is the step itself.
	under := r.list.entries[count:]
	onlyDescribed := !slices.ContainsFunc(under, func(entry step) bool { return entry.role != remarkEntry && !isDescription(entry) })
	if (onlyDescribed || r.isForm(node)) && !r.isGrouping(title.Text) && !r.leadsIn(title.Text) {
		r.list.entries = r.list.entries[:count]
		r.addWithDetails(title)
	}
}

// holdsSteps reports a title that only says what kind the steps under it are, however it is numbered.
func (r stepReader) holdsSteps(title handoff.Value) bool {
	if r.isGrouping(title.Text) || r.leadsIn(title.Text) {
		return true
	}
	children := title.Node.Children
	hasList := slices.ContainsFunc(children, isPartOfList)
	label, start, end := cutTitle(title.Text)
	isPriority := r.isGrouping(label) && !r.words(stages).In(label) && !r.isAction(title.Text[start:end])
	// "Wave 1: the header" above "1. Add a toggle" is no action, and the line below it is.
	firstItem := slices.IndexFunc(children, isNumbered)
	if title.Node.Kind == tree.Section && firstItem >= 0 && !r.isAction(title.Text) && r.isAction(children[firstItem].Statement()) {
		return true
	}
	return hasList && (isPriority || r.namesOpenWork(label))
}

// isPartOfList reports a numbered item, a heading, or a line in bold such as "**A. Add a toggle**".
func isPartOfList(node *tree.Node) bool {
	isLettered := node.Kind == tree.Paragraph && strings.Index(strings.TrimLeft(node.Statement(), "*"), ". ") == 1
	return isNumbered(node) || node.Kind == tree.Section || isLettered
}

// namesOpenWork reports a short title such as "Remaining fixes", or any that opens as "Open questions to settle" does.
func (r stepReader) namesOpenWork(title string) bool {
	if len(prose.Words(title)) <= 4 && r.vocabulary.classify(title).has(nextStep|remaining|risks) {
		return true
	}
	match, ok := r.words(labels.phrases()).Opens(title)
	return ok && labels.means(match).has(openWork) && strings.Contains(title[match.Start:match.End], " ")
}

// isForm reports a heading above nothing but fields, such as "File:", "Now:" and "Fix:", of which the first is no step.
func (r stepReader) isForm(node *tree.Node) bool {
	isNoField := func(child *tree.Node) bool { return child.Key == "" || child.Text == "" || isNumbered(child) }
	if node.Kind != tree.Section || len(node.Children) == 0 || slices.ContainsFunc(node.Children, isNoField) {
		return false
	}
	return r.isField(statement(node.Children[0]))
}

// isDescription reports prose or code that gives no order.
func isDescription(entry step) bool {
	return entry.role == plainEntry && (entry.Node.Kind == tree.Paragraph || entry.Node.Kind == tree.Code)
}
