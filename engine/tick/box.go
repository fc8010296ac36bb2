package tick

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

const tickedBox = "[x] "

var (
	anyTickedBox = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[x\] ?`) })
	// openBox matches a box as people type it for work that is open or under way. What follows "[]" in a link is no space.
	openBox = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\[[ ~/>!?]?\]|⬜\x{FE0F}?|☐)(?:\s|$)`) })
	// ordinal matches how a heading numbers its step, as "2. " and "Step 2: " do.
	ordinal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\pL+ )?[\d.]+[\s):—–-]*`) })
	// filled gives the ticked form of the boxes that are drawn.
	filled = map[rune]string{'[': "[x]", '⬜': "✅", '☐': "☑"}
)

// boxFor returns the edits that fill a step's box, or give it one before its text.
func boxFor(file *tree.File, step handoff.Value) []tree.Edit {
	node, at := step.Node, textStart(step)
	for _, place := range append(boxPlaces(file, node), tree.Range{Start: at, End: file.Line(at).End}) {
		if match := openBox().FindStringSubmatch(file.Text[place.Start:place.End]); match != nil {
			return []tree.Edit{replace(place.Start, match[1], filled[[]rune(match[1])[0]])}
		}
	}
	// In YAML without quotes, a bracket would open a list.
	if node.Plain {
		quote := `"`
		if strings.ContainsAny(node.Raw(), `"\`) {
			quote = "'"
		}
		return []tree.Edit{replace(at, "", quote+tickedBox), replace(node.Range.End, "", quote)}
	}
	return []tree.Edit{replace(at, "", tickedBox)}
}

// boxesOfRepeats ticks the list item that a line "Next step: …" repeats word for word. Left open, it would be the next step again.
func boxesOfRepeats(file *tree.File, step handoff.Value) (edits []tree.Edit) {
	words := prose.Words(step.Text)
	for node := range file.Root.All() {
		if node != step.Node && node.Kind == tree.Item && node.Box != tree.Checked && slices.Equal(prose.Words(node.Statement()), words) {
			edits = append(edits, boxFor(file, handoff.Value{Text: step.Text, Node: node})...)
		}
	}
	return edits
}

// boxPlaces returns where a step may have a box, other than at the start of its text.
func boxPlaces(file *tree.File, step *tree.Node) (places []tree.Range) {
	if step.Box == tree.Unchecked {
		start := step.Range.Start + max(strings.Index(step.Raw(), "["), 0)
		return []tree.Range{{Start: start, End: file.Line(start).End}}
	}
	if step.Kind == tree.Section {
		number := ordinal().FindString(file.Text[step.KeyRange.Start:step.KeyRange.End])
		places = append(places, tree.Range{Start: step.KeyRange.Start + len(number), End: step.KeyRange.End})
	}
	if step.Kind == tree.Row {
		for _, cell := range step.Children {
			places = append(places, cell.TextRange)
		}
	}
	return places
}

// textStart returns where a step's own words start: after a list's marker, or a label such as "Next step:".
func textStart(step handoff.Value) int {
	node := step.Node
	switch node.Kind {
	case tree.Item:
		return node.TextRange.End - len(node.Statement())
	case tree.Section:
		return node.KeyRange.Start
	case tree.Paragraph:
		// A lead in bold may be part of the step, and no label.
		if node.Text == "" || node.Key != "" && strings.HasPrefix(strings.TrimLeft(step.Text, "*_"), node.Key) {
			return node.Range.Start
		}
	case tree.Row:
		isWorded := func(cell *tree.Node) bool { return strings.ContainsFunc(cell.Text, unicode.IsLetter) }
		return node.Children[max(slices.IndexFunc(node.Children, isWorded), 0)].TextRange.Start
	}
	return node.TextRange.Start
}

func replace(at int, old, text string) tree.Edit {
	return tree.Edit{Range: tree.Range{Start: at, End: at + len(old)}, Text: text}
}
