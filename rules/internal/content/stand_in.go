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
		if isMeant(node) {
			continue
		}
		// YAML reads an unquoted [DATE] as a list, and {{date}} as a mapping.
		misread := node.Kind != tree.String && isFieldSlot(node.Raw(), node.Key)
		if (misread || node.Kind == tree.String && isDataSlot(node.Text)) && !isJudgedByContract(node, h) {
			found = append(found, node)
		} else if inFrontmatter {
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
	switch {
	case states.In(text) && !strings.Contains(text, " "), prose.SaysNone(inner):
		return false // as in "status: todo" and "parent: <none>"
	case opener == "(":
		return unknowns.In(inner) || prose.IsSlot(inner)
	case opener == "${", opener == "$(", opener == "__", isVariableName(text):
		return true
	}
	return prose.IsSlot(text) || isUnsetDate(text) || dummies.In(text)
}

// isVariableName reports the name of a field, written as a variable that was to be replaced: "$SESSION_ID" or "PROJECT_NAME".
func isVariableName(text string) bool {
	return text == strings.ToUpper(text) && strings.ContainsAny(text, "$_") && fieldNames.In(text)
}

// standInsBelow reads the labels and headings of Markdown. Those in the header, above the first section, describe the handoff.
func standInsBelow(parent *tree.Node, inHeader bool) []*tree.Node {
	var found []*tree.Node
	for _, node := range parent.Children {
		if node.Kind < tree.Section || isMeant(node) && node.Level != 1 {
			continue
		}
		if node.Kind == tree.Section && isSlotHeading(node) || isSlotLabel(node, inHeader) {
			found = append(found, node)
		}
		found = append(found, standInsBelow(node, inHeader && (node.Kind != tree.Section || node.Level == 1))...)
	}
	return found
}

// isMeant reports a label under which a slot is what the writer meant: a pattern that is described, or a secret left out.
func isMeant(node *tree.Node) bool {
	const longestSlot = 80
	return shownPattern.In(node.Key) || withheld.In(node.Key) && node.Kind != tree.Section ||
		len(node.Text) < longestSlot && withheld.In(node.Text)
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
	inner, opener := unwrap(value)
	return inHeader && (isUnsetDate(value) || dummies.In(value) || opener == "(" && unknowns.In(inner))
}

// isSlotHeading reports a heading such as "Handoff: [Project Name]" or "Session YYYY-MM-DD".
func isSlotHeading(node *tree.Node) bool {
	title := node.Key
	if node.Level == 0 || shownPattern.In(title) {
		return false
	}
	at := strings.IndexAny(title, "[<{$")
	if at >= 0 && !inName(title, at-1) && isFieldSlot(title[at:], "") {
		return true
	}
	return node.Level == 1 && isUnsetDate(title[strings.LastIndexByte(title, ' ')+1:])
}

// isFieldSlot reports brackets around the name of what should be there, as in "[DATE]" or "Reviewer: <reviewer>".
// Other brackets, as in "Priority: [High]" and "Element: <div>", hold a value.
func isFieldSlot(text, label string) bool {
	inner, opener := unwrap(text)
	if opener == "" || opener == "(" {
		return false
	}
	words := prose.Words(inner)
	repeatsLabel := len(words) > 0 && slices.Equal(words, prose.Words(label))
	isVariable := opener == "{{" && label != "" && !strings.Contains(inner, `"`)
	// A list such as "tags: [summary]" holds values, whatever they are.
	isList := opener == "[" && strings.HasSuffix(label, "s") && inner != strings.ToUpper(inner)
	return repeatsLabel || isVariable || fieldNames.In(inner) && !isList
}

// isUnsetDate reports a text that opens with the form of a date, outside code and file names.
func isUnsetDate(text string) bool {
	match, ok := dateForms.Opens(text)
	word, _, _ := strings.Cut(text, " ")
	namesFile := strings.HasSuffix(word, ".md") || strings.ContainsAny(word, "_<")
	return ok && match.Start == 0 && !namesFile
}

// unwrap returns what one pair of brackets around the whole text holds, and the opening bracket, or the text and nothing.
func unwrap(text string) (inner, opener string) {
	pairs := [...][2]string{{"{{", "}}"}, {"${", "}"}, {"$(", ")"}, {"__", "__"}, {"{", "}"}, {"<", ">"}, {"[", "]"}, {"【", "】"}, {"(", ")"}}
	for _, pair := range pairs {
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
