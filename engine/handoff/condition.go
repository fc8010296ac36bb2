package handoff

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Condition is what a step's writer says will hold once it is done, as in "done when: `a.go` exists".
type Condition struct {
	// Tests must all hold.
	Tests []FileTest
	// AsksMore says that it goes on in words that cannot be tested, as in "and the page loads". It can then only prove the step open.
	AsksMore bool
}

// FileTest is a statement about one path.
type FileTest struct {
	// Node holds it.
	Node *tree.Node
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
	// A false lead, such as "not done if", takes in the true one that it ends with.
	conditionLeads = prose.Named("condition.lead", "condition.false_lead")
	testWords      = prose.Named("condition.exists", "condition.gone", "condition.contains")
	nouns          = prose.Named("condition.noun")
	conjunctions   = prose.Named("condition.and")
	additions      = prose.Named("condition.and", "condition.also")
	alternatives   = prose.Named("condition.or")
)

// ConditionOf returns all that a step's own text, its details and the line after it say will hold. It is nil if they say nothing.
func (h *Handoff) ConditionOf(step Value) *Condition {
	if step.Node == nil {
		return nil
	}
	places, parts := slices.Collect(step.Node.All()), slices.Clip(step.Node.Children)
	if h.Task != nil && h.Task.Description.Stated() {
		places = append(places, h.Task.Description.Node)
	}
	for next := step.Node.Next(); next != nil && len(places) < mostPlaces && goesOn(step.Node, next); next = next.Next() {
		places, parts = slices.AppendSeq(places, next.All()), append(parts, next)
	}
	var condition Condition
	for _, node := range places {
		condition.readNode(node)
	}
	if len(condition.Tests) == 0 {
		return nil
	}
	if len(condition.Tests) > mostTests {
		condition.Tests, condition.AsksMore = condition.Tests[:mostTests], true
	}
	condition.AsksMore = condition.AsksMore || !condition.covers(parts)
	return &condition
}

// covers reports whether the tests speak for all of a step with these parts. Those of one sub-item do not speak for the others.
func (c *Condition) covers(parts []*tree.Node) bool {
	ofWhole, isPartLeftOut := slices.Clone(c.Tests), false
	for _, part := range parts {
		if part.Kind != tree.Item || isOnlyCondition(part) {
			continue
		}
		isOfPart := func(test FileTest) bool {
			return part.Range.Start <= test.Node.Range.Start && test.Node.Range.Start < part.Range.End
		}
		isPartLeftOut = isPartLeftOut || part.Box != tree.Checked && !slices.ContainsFunc(c.Tests, isOfPart)
		ofWhole = slices.DeleteFunc(ofWhole, isOfPart)
	}
	return len(ofWhole) > 0 || !isPartLeftOut
}

func isOnlyCondition(node *tree.Node) bool {
	_, opens := conditionLeads.Opens(labelled(node))
	return opens
}

// goesOn reports whether a sibling after a step belongs to it: a condition alone, or a bullet below a number that lacks some indentation.
func goesOn(step, next *tree.Node) bool {
	if next.Kind == tree.Section || step.Parent.Kind == tree.Array {
		return false
	}
	isNumbered := func(item *tree.Node) bool {
		return strings.IndexFunc(strings.TrimSpace(item.Raw()), unicode.IsDigit) == 0
	}
	return isOnlyCondition(next) || step.Kind == tree.Item && next.Kind == tree.Item && isNumbered(step) && !isNumbered(next)
}

// These keep a generated step from costing more than a written one.
const (
	mostPlaces       = 50
	mostTests        = 20
	longestCondition = 1000
)

// labelled returns a node's own text, after its key or its column's header.
func labelled(node *tree.Node) string {
	switch node.Kind {
	case tree.Code, tree.Comment, tree.Row:
		return ""
	case tree.Section:
		return node.Key
	case tree.String, tree.Array, tree.Cell:
		return node.Key + ": " + node.Text
	default:
		return node.Statement()
	}
}

func (c *Condition) readNode(node *tree.Node) {
	text, leads := labelled(node), 0
	for lead := range conditionLeads.All(text) {
		if leads++; leads > mostTests || len(c.Tests) > mostTests {
			return
		}
		if lead.List > 0 || prose.InCode(text, lead.Start) {
			continue
		}
		if rest := text[lead.End:min(len(text), lead.End+longestCondition)]; hasWords(rest) {
			c.readClause(node, rest)
			c.readSequels(node)
			continue
		}
		// A lead that stands alone introduces a list.
		for _, entry := range node.Children {
			c.readClause(entry, entry.Statement())
		}
	}
}

// readSequels reads the sub-items that carry on a condition in the one before, as "and the page loads" does.
func (c *Condition) readSequels(node *tree.Node) {
	for next := node.Next(); next != nil && isOnlyCondition(node) && len(c.Tests) <= mostTests && !c.AsksMore; next = next.Next() {
		sequel, ok := additions.Opens(labelled(next))
		if !ok {
			return
		}
		c.readClause(next, labelled(next)[sequel.End:])
	}
}

// readClause reads statements such as "`a` and `b` exist, and `c` contains `d`".
func (c *Condition) readClause(node *tree.Node, text string) {
	var tests []FileTest
	// What clings to the lead closes its emphasis.
	for text = strings.TrimLeft(strings.TrimLeft(text, ":*_"), ":：-–— "); len(tests) <= mostTests; {
		more, rest := readStatement(node, text)
		if len(more) == 0 {
			break
		}
		tests, text = append(tests, more...), skipJoint(rest)
	}
	rest := restOfClause(text)
	if !alternatives.In(rest) {
		c.Tests = append(c.Tests, tests...)
	}
	_, addsMore := additions.Opens(text[len(rest):])
	c.AsksMore = c.AsksMore || hasWords(rest) || addsMore
}

func restOfClause(text string) string {
	text, _, _ = strings.Cut(strings.ReplaceAll(text, "]", ")"), ")")
	return prose.FirstSentence(text)
}

func hasWords(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// readStatement returns a test for each of its paths and texts, or none.
func readStatement(node *tree.Node, text string) (tests []FileTest, rest string) {
	paths, rest := cutList(text, cutPath)
	rest = strings.TrimLeft(rest, markup)
	verb, ok := opensWith(testWords, rest)
	if !ok {
		return nil, text
	}
	kind, texts, rest := FileTestKind(verb.List), []string{""}, rest[verb.End:]
	if kind == Contains {
		texts, rest = cutList(strings.TrimLeft(rest, ":"), cutText)
	}
	for _, path := range paths {
		for _, wanted := range texts {
			tests = append(tests, FileTest{Node: node, Path: strings.ReplaceAll(path, `\`, "/"), Kind: kind, Text: wanted})
		}
	}
	return tests, rest
}

// markup may stand between any two parts of a condition.
const markup = "*_ \t\r\n\u00a0"

// cutList returns the entries that a text starts with, and the rest.
func cutList(text string, cutEntry func(string) (entry, rest string)) (entries []string, rest string) {
	for rest = text; len(entries) <= mostTests; text = skipJoint(rest) {
		entry, after := cutEntry(skip(nouns, text))
		if entry == "" {
			break
		}
		entries, rest = append(entries, entry), after
	}
	return entries, rest
}

func cutPath(text string) (path, rest string) {
	if link, ok := strings.CutPrefix(text, "["); ok && strings.Contains(link, "](") {
		name, target, _ := strings.Cut(link, "](")
		_, rest, _ = strings.Cut(target, ")")
		text = name + rest
	}
	path, rest, isQuoted := cutQuoted(text)
	if !isQuoted {
		path, rest = cutWord(text)
	}
	// Neither a call nor a command is a path, nor is a plain word without quotes.
	hasShape := strings.ContainsAny(strings.TrimRight(path, "."), `./\`) || strings.HasSuffix(path, "file") && path != strings.ToLower(path)
	if strings.HasSuffix(path, "()") || !hasShape && (!isQuoted || strings.Contains(path, " ")) {
		return "", text
	}
	return path, rest
}

// cutText takes a word without quotes only if it ends the clause. Several are a description.
func cutText(text string) (wanted, rest string) {
	wanted, rest, isQuoted := cutQuoted(text)
	if !isQuoted {
		wanted, rest = cutWord(text)
	}
	_, isNextPath := opensWith(testWords, strings.TrimLeft(rest, markup))
	if isNextPath || !isQuoted && (!hasWords(wanted) || hasWords(restOfClause(skipJoint(rest)))) {
		return "", text
	}
	return wanted, rest
}

// cutWord leaves the punctuation after a word in the rest.
func cutWord(text string) (word, rest string) {
	word = text[:strings.IndexFunc(text+" ", unicode.IsSpace)]
	word = strings.TrimRight(word, ".,;*]")
	if strings.Count(word, ")") > strings.Count(word, "(") {
		word = strings.TrimRight(strings.TrimSuffix(word, ")"), ".*")
	}
	return word, text[len(word):]
}

func skipJoint(text string) string { return skip(conjunctions, strings.TrimLeft(text, ",;&"+markup)) }

// skip returns a text without the markup and the phrase that it starts with.
func skip(phrases *prose.Phrases, text string) string {
	// An underscore may start a name.
	text = strings.TrimLeft(text, strings.ReplaceAll(markup, "_", ""))
	if match, ok := opensWith(phrases, text); ok && strings.IndexFunc(text[match.End:], unicode.IsSpace) == 0 {
		return skip(phrases, text[match.End:])
	}
	return text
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
