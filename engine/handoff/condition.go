package handoff

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Condition is what a step's writer says will hold once it is done, as in "done when: `a.go` exists".
type Condition struct {
	// Node holds it.
	Node *tree.Node
	// Tests must all hold.
	Tests []FileTest
	// AsksMore says that it goes on in words that cannot be tested, as in "and the page loads". It can then only prove the step open.
	AsksMore bool
}

// FileTest is a statement about one path.
type FileTest struct {
	Path string
	Kind FileTestKind
	// Text is what the file is to contain.
	Text string
}

// FileTestKind says what is to hold of a path.
type FileTestKind int

// The kinds, in the order of testWords.
const (
	Exists FileTestKind = iota
	IsGone
	Contains
)

var (
	conditionLeads = prose.Named("condition.lead")
	testWords      = prose.Named("condition.exists", "condition.gone", "condition.contains")
	conjunctions   = prose.Named("condition.and")
	alternatives   = prose.Named("condition.or")
)

// ConditionOf returns the condition in a step's own text, in its details, or on the line after it. It is nil if there is none.
func (h *Handoff) ConditionOf(step Value) *Condition {
	if step.Node == nil {
		return nil
	}
	places := slices.Collect(step.Node.All())
	if h.Task != nil && h.Task.Description.Stated() {
		places = append(places, h.Task.Description.Node)
	}
	if next := step.Node.Next(); next != nil && next.Kind == tree.Paragraph {
		if _, isOnlyCondition := conditionLeads.Opens(next.Statement()); isOnlyCondition {
			places = append(places, next)
		}
	}
	for _, node := range places {
		if condition := conditionIn(node); condition != nil {
			return condition
		}
	}
	return nil
}

func conditionIn(node *tree.Node) *Condition {
	text := node.Statement()
	if node.Kind == tree.Section {
		text = node.Key
	} else if node.Kind == tree.String && conditionLeads.In(node.Key) {
		text = node.Key + ": " + text
	}
	for lead := range conditionLeads.All(text) {
		if prose.InCode(text, lead.Start) || node.Kind == tree.Code {
			continue
		}
		if condition := readCondition(text[lead.End:]); condition != nil {
			condition.Node = node
			return condition
		}
	}
	return nil
}

func readCondition(text string) *Condition {
	var condition Condition
	for {
		test, rest, ok := readTest(text)
		if !ok {
			break
		}
		condition.Tests = append(condition.Tests, test)
		text = strings.TrimLeft(rest, ", \n")
		if and, ok := opensWith(conjunctions, text); ok {
			text = text[and.End:]
		}
	}
	rest := restOfClause(text)
	if len(condition.Tests) == 0 || alternatives.In(rest) {
		return nil
	}
	condition.AsksMore = len(prose.Words(rest)) > 0
	return &condition
}

func restOfClause(text string) string {
	text, _, _ = strings.Cut(strings.ReplaceAll(text, "]", ")"), ")")
	for _, sentence := range prose.Sentences(text) {
		return sentence
	}
	return ""
}

func readTest(text string) (test FileTest, rest string, ok bool) {
	path, rest, isQuoted := cutQuoted(strings.TrimLeft(text, ":：*_ \n"))
	if !isQuoted {
		path, rest, _ = strings.Cut(rest, " ")
	}
	rest = strings.TrimLeft(rest, " \n")
	verb, ok := opensWith(testWords, rest)
	if !ok || path == "" || !isQuoted && !strings.ContainsAny(path, "./") {
		return test, text, false
	}
	test, rest = FileTest{Path: strings.ReplaceAll(path, `\`, "/"), Kind: FileTestKind(verb.List)}, rest[verb.End:]
	if test.Kind == Contains {
		test.Text, rest, ok = cutQuoted(strings.TrimLeft(rest, ": \n"))
	}
	return test, rest, ok && (test.Kind != Contains || test.Text != "")
}

// opensWith allows nothing before the phrase.
func opensWith(phrases *prose.Phrases, text string) (prose.Match, bool) {
	match, ok := phrases.Opens(text)
	return match, ok && match.Start == 0
}

// cutQuoted returns what stands in backticks or quotes at the start of a text, and the rest.
func cutQuoted(text string) (quoted, rest string, ok bool) {
	for _, marks := range [...][2]string{{"`` ", " ``"}, {"``", "``"}, {"`", "`"}, {`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if inside, opens := strings.CutPrefix(text, marks[0]); opens {
			if quoted, rest, ok = strings.Cut(inside, marks[1]); ok {
				return quoted, rest, true
			}
		}
	}
	return "", text, false
}
