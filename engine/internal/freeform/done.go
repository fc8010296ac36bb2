package freeform

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

func (m *mapper) isDone(entry handoff.Value) bool {
	node, text := entry.Node, strings.TrimLeft(entry.Text, "*0123456789. ")
	if box := m.boxOf(node); box != tree.NoBox {
		return box == tree.Checked
	}
	if slices.ContainsFunc(node.Children[:min(len(node.Children), 3)], m.saysParentIsDone) && (node.Kind == tree.Item || hasOrdinal(entry.Text)) {
		return true
	}
	if _, ok := m.words(doneOpenings).Opens(text); ok && !strings.HasPrefix(text, "`") || strings.HasPrefix(text, "~~") {
		return true
	}
	if node.Kind == tree.Row {
		marksDone := func(cell *tree.Node) bool { return m.isDoneMark(cell.Text) || strings.HasPrefix(cell.Text, "~~") }
		return slices.ContainsFunc(node.Children, marksDone)
	}
	return m.endsDone(text) || node.Kind != tree.Section && allTicked(node)
}

// saysParentIsDone reports a step's detail such as "Status: done".
func (m *mapper) saysParentIsDone(detail *tree.Node) bool {
	return detail.Kind > tree.Section && detail.Key != "" && m.isDoneMark(detail.Text) && m.vocabulary.classify(detail.Key).has(status)
}

// endsDone reports a line such as "Load the feed — done" or "Load the feed ✅".
func (m *mapper) endsDone(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	// What follows "done when" is yet to hold.
	if lead, ok := conditionLeads.Find(line); ok {
		line = strings.TrimRight(line[:lead.Start], "([")
	}
	line = withoutReference(strings.TrimRight(line, " *.)）]"))
	if holdsMark(line[max(0, len(line)-len("✅")):], doneMarks) {
		return true
	}
	if _, start, _ := cutTitle(line); m.isDoneMark(line[start:]) {
		return true
	}
	tail := max(1, len(line)-longestDoneMark)
	at := strings.LastIndexAny(line[min(tail, len(line)):], "([:（—–→"+doneMarks)
	return at >= 0 && m.isDoneMark(line[tail+at:])
}

// withoutReference drops an end such as " in #13" or " in `4f2a9c1`", which says where a step was done.
func withoutReference(line string) string {
	at := strings.LastIndex(line, " in ")
	if at < 0 {
		return line
	}
	id := strings.Trim(strings.TrimPrefix(strings.TrimPrefix(line[at+len(" in "):], "PR "), "commit "), "`")
	isPull := len(id) > 1 && id[0] == '#' && strings.Trim(id[1:], digits) == ""
	if isPull || len(id) >= 7 && strings.Trim(id, digits+"abcdef") == "" {
		return line[:at]
	}
	return line
}

var conditionLeads = prose.Named("condition.lead")

const longestDoneMark = 24

func (m *mapper) isDoneMark(text string) bool {
	return text != "" && len(text) <= longestDoneMark && m.readState(text).wholeDone()
}

func allTicked(node *tree.Node) bool {
	isOpen := func(child *tree.Node) bool { return child.Box != tree.Checked }
	return len(node.Children) > 0 && !slices.ContainsFunc(node.Children, isOpen)
}
