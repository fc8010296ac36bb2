package content

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	fieldNames   = prose.Named("slot.field")
	dateForms    = prose.Named("slot.date")
	unknowns     = prose.Named("slot.unknown")
	dummies      = prose.Named("slot.dummy")
	shownPattern = prose.Named("slot.shown")
	withheld     = prose.Named("slot.withheld")
	states       = prose.Named("state.unfinished", "state.done", "state.stuck", "state.waiting", "state.unstarted")
)

// standIns finds the keys, labels and headings whose whole value stands in for a real one, as in "session: <session-id>".
func standIns(file *tree.File, h *handoff.Handoff) []*tree.Node {
	var found []*tree.Node
	if h.Route == nil && h.Task == nil {
		found = standInsOfData(file.Data(), h, file.Frontmatter != nil)
	}
	if h.Owner.Stated() && h.IsFreeform() && unknowns.In(h.Owner.Text) {
		found = append(found, h.Owner.Node)
	}
	if file.Syntax == tree.Markdown {
		found = append(found, standInsBelow(file.Root, true)...)
	}
	return found
}

// standInsOfData reads the keys of frontmatter, and the top keys of JSON or YAML. They describe the handoff, and no pattern.
func standInsOfData(data *tree.Node, h *handoff.Handoff, inFrontmatter bool) []*tree.Node {
	if data == nil || data.Kind != tree.Object && !inFrontmatter {
		return nil
	}
	var found []*tree.Node
	for _, node := range data.Children {
		// YAML reads an unquoted [DATE] as a list, and {{date}} as a mapping.
		misread := node.Kind != tree.String && isFieldSlot(node.Raw(), node.Key)
		isSlot := (misread || node.Kind == tree.String && isDataSlot(node.Text)) && !isJudgedByContract(node, h)
		if !isSlot && !inFrontmatter || isMeant(node) {
			continue
		}
		if isSlot {
			found = append(found, node)
		} else {
			found = append(found, standInsOfData(node, h, true)...)
		}
	}
	return found
}

// isJudgedByContract reports a value that the dialect's own contract rejects or wants as a list.
func isJudgedByContract(node *tree.Node, h *handoff.Handoff) bool {
	return slices.ContainsFunc(h.Fields, func(field handoff.Field) bool {
		if field.Node != node || field.Shape == nil {
			return false
		}
		wantsText := field.Shape.Type == handoff.TextType || field.Shape.Type == handoff.LineType
		return !wantsText || !field.Fits || field.TextFault() != ""
	})
}

func isDataSlot(text string) bool {
	inner, opener := unwrap(text)
	// These are values, as in "status: todo" and "parent: <none>".
	return looksUnset(text, inner, opener) && !prose.SaysNone(inner) && (strings.Contains(text, " ") || !states.In(text))
}

func looksUnset(text, inner, opener string) bool {
	switch opener {
	case "(":
		return unknowns.In(inner) || prose.IsSlot(inner)
	case "${", "$(", "__":
		return true
	}
	return isVariableName(text) || prose.IsSlot(text) || isUnsetDate(text) || dummies.In(text)
}

// isVariableName reports the name of a field, written as a variable that was to be replaced: "$SESSION_ID" or "PROJECT_NAME".
func isVariableName(text string) bool {
	return !strings.ContainsFunc(text, isSmall) && strings.ContainsAny(text, "$_") && fieldNames.In(text)
}

func isSmall(r rune) bool { return r != unicode.ToUpper(r) }

// standInsBelow reads the labels and headings of Markdown. Those in the header, above the first section, describe the handoff.
func standInsBelow(parent *tree.Node, inHeader bool) []*tree.Node {
	var found []*tree.Node
	for _, node := range parent.Children {
		if node.Kind < tree.Section {
			continue
		}
		isSlot := node.Kind == tree.Section && isSlotHeading(node) || isSlotLabel(node, inHeader)
		below := standInsBelow(node, inHeader && (node.Kind != tree.Section || node.Level == 1))
		// Slots are rare, so it is quicker to find them first, and to ask then whether they were meant.
		if !isSlot && len(below) == 0 || node.Level != 1 && isMeant(node) {
			continue
		}
		if isSlot {
			found = append(found, node)
		}
		found = append(found, below...)
	}
	return found
}

// isMeant reports a label under which a slot is what the writer meant: a pattern that is described, or a secret left out.
func isMeant(node *tree.Node) bool {
	const longestSlot = 80
	if shownPattern.In(node.Key) {
		return true
	}
	if node.Kind != tree.Section && withheld.In(node.Key) {
		return true
	}
	return len(node.Text) < longestSlot && withheld.In(node.Text)
}

func isSlotLabel(node *tree.Node, inHeader bool) bool {
	label := node.Key
	switch {
	case node.Kind == tree.Cell && len(node.Parent.Children) == 2 && node.Parent.Children[1] == node:
		label = node.Parent.Children[0].Text
		if shownPattern.In(label) || withheld.In(label) {
			return false
		}
	case node.Kind != tree.Paragraph && node.Kind != tree.Item, label == "":
		return false
	}
	value, _, _ := strings.Cut(node.Text, "\n")
	value = strings.Trim(value, " *.")
	if isFieldSlot(value, label) {
		return true
	}
	if !inHeader {
		return false
	}
	inner, opener := unwrap(value)
	saysUnknown := opener == "(" && unknowns.In(inner)
	return isUnsetDate(value) || dummies.In(value) || saysUnknown
}

// isSlotHeading reports a heading such as "Handoff: [Project Name]" or "Session YYYY-MM-DD".
func isSlotHeading(node *tree.Node) bool {
	title := node.Key
	at := strings.IndexAny(title, "[<{$")
	endsInSlot := at >= 0 && !inName(title, at-1) && isFieldSlot(title[at:], "")
	endsInDateForm := node.Level == 1 && isUnsetDate(title[strings.LastIndexByte(title, ' ')+1:])
	return node.Level > 0 && (endsInSlot || endsInDateForm) && !shownPattern.In(title)
}

// isFieldSlot reports brackets around the name of what should be there, as in "[DATE]" or "Reviewer: <reviewer>".
// Other brackets, as in "Priority: [High]" and "Element: <div>", hold a value.
func isFieldSlot(text, label string) bool {
	inner, opener := unwrap(text)
	if opener == "" || opener == "(" {
		return false
	}
	isVariable := opener == "{{" && label != "" && !strings.Contains(inner, `"`)
	// A list such as "tags: [summary]" holds values, whatever they are.
	isList := opener == "[" && strings.HasSuffix(label, "s") && strings.ContainsFunc(inner, isSmall)
	return isVariable || !isList && fieldNames.In(inner) || repeatsLabel(inner, label)
}

// repeatsLabel reports a text that has just the words of its label.
func repeatsLabel(text, label string) bool {
	// A whole list need not be split to see that it is longer. The margin is for marks, and for letters that folding changes.
	if len(text) > 3*len(label)+len("**  **") {
		return false
	}
	words := prose.Words(text)
	return len(words) > 0 && slices.Equal(words, prose.Words(label))
}

// isUnsetDate reports a text that opens with the form of a date, outside code and file names.
func isUnsetDate(text string) bool {
	match, ok := dateForms.Opens(text)
	if !ok || match.Start > 0 {
		return false
	}
	word, _, _ := strings.Cut(text, " ")
	namesFile := strings.HasSuffix(word, ".md") || strings.ContainsAny(word, "_<")
	return !namesFile
}

var brackets = [...][2]string{
	{"{{", "}}"}, {"${", "}"}, {"$(", ")"}, {"__", "__"}, {"{", "}"}, {"<", ">"}, {"[", "]"}, {"【", "】"}, {"(", ")"},
}

// unwrap returns what one pair of brackets around the whole text holds, and the opening bracket, or the text and nothing.
func unwrap(text string) (inner, opener string) {
	for _, pair := range &brackets {
		rest, opens := strings.CutPrefix(text, pair[0])
		inner, closes := strings.CutSuffix(rest, pair[1])
		if opens && closes && !strings.Contains(inner, pair[1]) && strings.ContainsFunc(inner, unicode.IsLetter) {
			return strings.TrimSpace(inner), pair[0]
		}
	}
	return text, ""
}

// isFieldInText reports a slot in capitals inside a sentence, as in "Ask [OWNER NAME] first".
// In quotes, beside another or after a word such as "format", it shows what some output looks like.
func isFieldInText(before, inner, after string) bool {
	if inner != strings.ToUpper(inner) || !fieldNames.In(inner) {
		return false
	}
	quoted := strings.Count(before, `"`)%2 == 1
	inSeries := strings.HasSuffix(before, "] ") || strings.HasPrefix(after, " [")
	isTag := !strings.ContainsFunc(before, unicode.IsLetter)
	return !quoted && !inSeries && !isTag && !shownPattern.In(before)
}
