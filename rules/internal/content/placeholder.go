package content

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var placeholder = &engine.Rule{
	Code:     "placeholder",
	Summary:  "No slot of a template is left unfilled",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Why: `A slot such as "[TODO: ...]", "2025-02-XX" or "Owner: TBD" stands where the receiver expects a fact, and
a template that was never filled in has only empty keys, bullets and cells. So does a key, label or title whose value is a
stand-in, such as "<session-id>", "${SESSION_ID}", "YYYY-MM-DD" or "(Unknown)". Patterns in code or inside a sentence, such as
{{name}} or <id>, are ordinary text, and so is a secret that is left out on purpose.`,
	Example: engine.Example{Bad: sample.Title + "Owner: TBD\n\n" + sample.Next, Good: sample.Title + "Owner: Billing team\n\n" + sample.Next},
	Check: func(pass *engine.Pass) {
		slots := slices.Concat(markedSlots(pass.File), templateSlots(pass))
		for _, value := range pass.Handoff.Unfilled {
			slots = append(slots, value.Node)
		}
		slots = append(slots, standIns(pass.File, pass.Handoff)...)
		reported := map[int]bool{}
		for _, node := range slots {
			line := pass.File.Line(node.Range.Start).Start
			if reported[line] {
				continue
			}
			reported[line] = true
			pass.Report(node, "%s is a slot that was not filled in; write the real value, or remove it", prose.Quote(textOfSlot(node)))
		}
	},
}

func textOfSlot(node *tree.Node) string {
	if node.Kind == tree.Array || node.Kind == tree.Object {
		return node.Raw()
	}
	return cmp.Or(node.Text, node.Statement(), node.Key, node.Raw())
}

var (
	slotMarks = prose.Named("slot.mark")
	// fillOrders holds what a template says to the person who fills it in.
	fillOrders    = prose.Named("slot.order")
	firstDummy    = prose.Named("slot.first_step")
	secondDummy   = prose.Named("slot.second_step")
	templateTitle = prose.Named("slot.title")
)

// markedSlots finds the slots that show wherever they stand, outside code.
func markedSlots(file *tree.File) []*tree.Node {
	var slots []*tree.Node
	text := file.Text
	add := func(start, end int) {
		inner := file.Enclosing(start)
		const reach = 500 // keeps a long line of slots from costing quadratic time
		from := max(file.Line(start).Start, start-reach)
		to := min(max(inner.Range.End, file.Line(start).End), end+reach)
		if inner.Kind != tree.Code && inner.Kind != tree.Comment && !prose.InCode(text[from:to], start-from) {
			slots = append(slots, inner.Span(tree.Range{Start: start, End: end}))
		}
	}
	for _, pair := range [...]string{"[]", "<>"} {
		for at := range occurrences(text, pair[:1]) {
			if end, ok := slotEnd(text, at, pair[1]); ok {
				add(at, end)
			}
		}
	}
	for _, unknown := range [...]string{"XX", "xx"} {
		for at := range occurrences(text, unknown) {
			// The day is unknown, and the month may be.
			start, end := at-len("2025-02-"), at+len(unknown)
			if start >= 0 && opensDate(text[start:at]) && !inName(text, start-1) && !inName(text, end) {
				add(start, end)
			}
		}
	}
	return slots
}

// opensDate reports eight bytes such as "2025-02-" or "2025/XX/".
func opensDate(text string) bool {
	separator := text[len("2025")]
	return strings.HasPrefix(text, "20") && (separator == '-' || separator == '/') && text[len(text)-1] == separator
}

// slotEnd returns the end of the slot that the bracket at an offset opens, if it opens one.
func slotEnd(text string, at int, closer byte) (int, bool) {
	const reach = 300
	rest := text[at+1 : min(len(text), at+reach)]
	mayOpenWord := rest != "" && rest[0] >= 'A' && rest[0] != '[' && rest[0] != '`'
	if !mayOpenWord || inName(text, at-1) {
		return 0, false
	}
	inner, after, closed := strings.Cut(rest, string(closer))
	isLink := strings.HasPrefix(after, "(") || strings.HasPrefix(after, "[")
	if !closed || isLink {
		return 0, false
	}
	end := at + len(inner) + len("[]")
	mark, marked := slotMarks.Opens(inner[:min(len(inner), 48)])
	if !marked {
		before := text[max(0, at-reach):at]
		before = before[strings.LastIndexByte(before, '\n')+1:]
		return end, closer == ']' && isFieldInText(before, inner, after)
	}
	if mark.End < len(inner) {
		next := inner[mark.End]
		return end, next == ':' || next == ' ' || next >= utf8.RuneSelf
	}
	// Without more words, "[TODO] item" tags an entry, and "<todo>" opens a section.
	isTag := strings.EqualFold(inner, "todo") && (closer == '>' || strings.HasPrefix(after, " "))
	return end, !isTag
}

// templateSlots finds the entries that are only slots, or empty, where there are too many to be meant.
func templateSlots(pass *engine.Pass) []*tree.Node {
	if pass.Handoff.Dialect == handoff.DialectV1 || pass.Handoff.Task != nil {
		return nil // each of their values is judged by the contract
	}
	var certain, slots, blanks []*tree.Node
	entries := 0
	for node := range pass.File.Root.All() {
		if _, ok := fillOrders.Opens(node.Statement()); ok && node.Kind != tree.Code {
			certain = append(certain, node)
		}
		filling := fillingOf(node)
		if filling == noEntry || node.Kind == tree.Code {
			continue
		}
		entries++
		switch {
		case filling == slot && isInstruction(node):
			certain = append(certain, node)
		case filling == slot && strings.ContainsAny(node.Text, "[<{"):
			slots = append(slots, node)
		case filling == blank && node.Kind >= tree.Document && (node.Kind != tree.Cell || len(node.Parent.Children) == 2):
			blanks = append(blanks, node)
		}
	}
	const least = 3
	fifthAreSlots := len(slots) >= least && 5*len(slots) >= entries
	if fifthAreSlots || len(slots) == entries {
		certain = append(certain, slots...)
	}
	unfilled := len(blanks) + len(slots)
	twoFifthsAreUnfilled := 5*unfilled >= 2*entries
	if len(blanks) >= least && twoFifthsAreUnfilled && unfilled < entries {
		certain = append(certain, blanks...)
	}
	steps := pass.Handoff.NextSteps
	if len(steps) >= 2 && firstDummy.In(steps[0].Text) && secondDummy.In(steps[1].Text) {
		certain = append(certain, steps[0].Node, steps[1].Node)
	}
	if title := pass.Handoff.Title; templateTitle.In(title.Text) {
		certain = append(certain, title.Node)
	}
	return certain
}

// isInstruction reports a slot such as "[describe the current state]": several words in brackets that are no list.
func isInstruction(node *tree.Node) bool {
	isPhrase := strings.Count(node.Text, " ") >= 2 && !strings.Contains(node.Text, ",")
	return node.Key == "" && node.Text[0] == '[' && isPhrase
}
