package freeform

import (
	"slices"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// plainStart returns the first open entry at or under a label, as one reads it without weighing anything, or nil.
// Where there is no work, a routine or a remark is the best that the writer gave.
func (m *mapper) plainStart(label *tree.Node) *candidate {
	if label.Kind == tree.Cell {
		label = label.Parent
	}
	if known, ok := m.starts[label]; ok {
		return known
	}
	const reach = 3
	var start *candidate
	anyClosed := false
	for _, c := range m.candidatesIn(label) {
		if c.Node != label && (c.under.isPast || c.isInOtherPart(label) || c.isUnderFinished(label)) {
			continue
		}
		isAside := c.Node.Kind == tree.Paragraph && c.Node != label && c.role != actionEntry && slices.ContainsFunc(following(c.Node, reach), isListed) && !c.isStep()
		if c.role.isWork() && !isAside && (c.Node.Kind != tree.Section || c.isStep()) {
			start = c
			break
		}
		anyClosed = anyClosed || c.role == closedEntry || c.role == doneEntry
		if start == nil && (c.role == routineEntry || c.role == remarkEntry && !anyClosed) {
			start = c
		}
	}
	m.starts[label] = start
	return start
}

// isInOtherPart reports a candidate at or under a title for something else, as "Blockers" is under "Pending work".
func (c *candidate) isInOtherPart(label *tree.Node) bool {
	const others = neutral | completed | blockers | resolved | history | criteria | constraints | decisions | objective | inputs
	isOther := func(node *tree.Node, says concepts) bool {
		isTitle := node.Kind == tree.Section || node.Text == ""
		return c.placed[node] || isTitle && says.has(others) && !says.has(openWork) && !c.isAction(node.Key)
	}
	for p := c.under; p != nil && p.node != label && p.node.Range.Start >= label.Range.Start; p = p.outer {
		if isOther(p.node, p.says) {
			return true
		}
	}
	return isOther(c.Node, c.says)
}

// isUnderFinished reports a detail of a finished entry.
func (c *candidate) isUnderFinished(label *tree.Node) bool {
	for above := c.outer; above != nil && above.Node != label && above.isIn(label); above = above.outer {
		if above.role == closedEntry || above.role == doneEntry {
			return true
		}
	}
	return false
}

// isListed reports an item, a table or a heading. A paragraph shortly before one is an aside.
func isListed(node *tree.Node) bool {
	return node.Kind == tree.Item || node.Kind == tree.Table || node.Kind == tree.Section
}

// following returns up to so many of the siblings after a node.
func following(node *tree.Node, most int) []*tree.Node {
	siblings := node.Parent.Children
	next := sort.Search(len(siblings), func(i int) bool { return siblings[i].Range.Start > node.Range.Start })
	return siblings[next:min(len(siblings), next+most)]
}

// takeSteps lists a step, and those that follow it in its list.
func (m *mapper) takeSteps(first *candidate) {
	m.start = first
	if list := first.under.list; list != nil && list.says.has(nextStep|remaining) {
		m.NextStepsNode = list.node
	}
	for _, c := range first.peers() {
		isDone := c.role == doneEntry && c != first || c.role == closedEntry
		step := c.stepText()
		m.StepList = append(m.StepList, handoff.ListedStep{Value: step, Done: isDone})
		if c == first || c.Node.Range.Start > first.Node.Range.Start && !isDone && c.role != routineEntry {
			m.NextSteps = append(m.NextSteps, step)
		}
	}
}

// tickedList returns the list of the first ticked box under a label, or nil.
func (m *mapper) tickedList(label *tree.Node) (list []handoff.ListedStep) {
	entries := m.candidatesIn(label)
	first := slices.IndexFunc(entries, func(c *candidate) bool { return m.boxOf(c.Node) == tree.Checked })
	if first < 0 {
		return nil
	}
	for _, c := range entries[first].peers() {
		list = append(list, handoff.ListedStep{Value: c.stepText(), Done: true})
	}
	return list
}

// peers returns the entries of a candidate's list, itself among them. Under a label for open work, the list goes on through its groups.
func (c *candidate) peers() (peers []*candidate) {
	scope := c.Node.Parent
	if c.says.has(nextStep|remaining) || c.Node.Kind == tree.Code {
		return []*candidate{c}
	}
	if list := c.under.list; list != nil && (c.outer == nil || !c.outer.isStep()) {
		scope = list.node
	}
	for _, other := range c.candidatesIn(scope) {
		if other.role == farEntry {
			other.role = other.judge()
		}
		if other == c || other.Node != scope && c.isLike(other) && !other.isInOtherPart(scope) && !other.isUnderFinished(scope) {
			peers = append(peers, other)
		}
	}
	return peers
}

// isLike reports another entry of the same form and depth.
func (c *candidate) isLike(other *candidate) bool {
	isBlank := other.role == closedEntry && !c.isTickedOff(other.Value)
	switch {
	case c.Node.Parent.Kind == tree.Array && other.Node.Parent == c.Node.Parent:
		return !isBlank
	case !c.infers && (c.extendsList(other) || other.extendsList(c)):
		return true
	case other.Node.Kind != c.Node.Kind, depthOf(other.Node) != depthOf(c.Node), other.under.isPast != c.under.isPast, isBlank:
		return false
	case c.Node.Kind == tree.Item:
		return isNumbered(other.Node) == isNumbered(c.Node)
	case c.isTitle():
		return other.role != labelEntry && hasOrdinal(other.Text) == hasOrdinal(c.Text) && (c.under.list != nil || hasOrdinal(c.Text))
	case c.Node.Kind == tree.Paragraph:
		return c.under.list != nil && (other.role == actionEntry || other.role == closedEntry || other.role == plainEntry && !c.infers)
	}
	return true
}

// extendsList reports a paragraph after an item. A record's section for steps holds nothing else, so that is a step too.
func (c *candidate) extendsList(item *candidate) bool {
	isStep := c.Node.Kind == tree.Paragraph && (c.role.isWork() || hasTickedBox(c.Node))
	return isStep && item.Node.Kind == tree.Item && item.Node.Parent == c.Node.Parent && item.Node.Range.Start < c.Node.Range.Start
}

func depthOf(node *tree.Node) (depth int) {
	for ; node.Parent != nil; node = node.Parent {
		depth++
	}
	return depth
}

// stepText returns a step together with what its colon introduces, as "Deploy with:" is no step without its command.
func (c *candidate) stepText() handoff.Value {
	step := c.value(openWork)
	if sentence := c.announcement(); sentence.Stated() && c.under.list == nil && !c.says.has(openWork) && c.role != actionEntry {
		return sentence
	}
	if c.Node.Kind == tree.String && c.Node.Key != "" && !c.says.has(openWork) && !c.isGrouping(c.Node.Key) {
		step = memberText(c.Node)
	}
	if !endsInColon(step.Text) {
		return step
	}
	if details := detailsOf(c.Node); details != "" {
		step.Text += " " + details
	}
	return step
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, " *")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// detailsOf returns the open items and the code under a node, or else the code right after it.
func detailsOf(node *tree.Node) string {
	const enough = 400
	below := node.Children
	if next := following(node, 1); len(below) == 0 && len(next) > 0 && next[0].Kind == tree.Code {
		below = next
	}
	var details []string
	length := 0
	for _, child := range below {
		if child.Kind == tree.Comment || child.Box == tree.Checked {
			continue
		}
		for _, detail := range splitCode(statement(child)) {
			if child.Kind != tree.Code {
				detail.Text = strings.TrimRight(detail.Text, ".:;。：")
			}
			if length < enough && hasWords(detail.Text) {
				details, length = append(details, detail.Text), length+len(detail.Text)
			}
		}
	}
	return strings.Join(details, "; ")
}

func isNumbered(node *tree.Node) bool { return node.Kind == tree.Item && startsWithNumber(node.Raw()) }
