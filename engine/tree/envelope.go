package tree

import (
	"iter"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

var (
	handoffWords = prose.Named("file.handoff")
	// partWords label what a handoff is made of. The first two lists say what the work is, and what to do about it.
	partWords = prose.Named("label.objective", "label.next_step", "label.blockers", "label.status", "label.remaining", "label.completed")
)

// The places of two lists in partWords.
const (
	objectivePart = iota
	nextStepPart
)

// envelope is a block that holds the whole handoff, where the text around it is a chat message or a pull request's description.
type envelope struct {
	content Range
	syntax  Syntax
}

func (f *File) findEnvelope(lines []line) (envelope, bool) {
	opening, closing := fenceInChat(lines)
	if last, ok := fenceAfterChat(slices.Backward(lines)); closing == 0 && ok {
		// A model that wraps its answer often adds a fence too many at the end.
		opening, closing = fenceInChat(lines[:last])
	}
	if closing == 0 {
		opening, closing = f.blockUnderName(lines)
	}
	if closing <= opening+1 {
		return envelope{}, false
	}
	found := envelope{content: Range{lines[opening+1].start, lines[closing].start}, syntax: Markdown}
	switch _, info := lines[opening].fence(); strings.ToLower(info) {
	case "json":
		found.syntax = JSON
	case "yaml", "yml":
		found.syntax = YAML
	case "md", "markdown", "mdx", "gfm":
		if opening == 0 {
			return found, true // a file that opens so is a wrapped document, whatever its headings
		}
	case "", "text", "txt", "plain", "plaintext", "jira", "handoff":
		found.syntax = syntaxOfText(f.Text[found.content.Start:found.content.End])
	default:
		return envelope{}, false
	}
	// Markdown with frontmatter is often fenced as YAML.
	if text := f.Text[found.content.Start:found.content.End]; found.syntax == YAML && strings.HasPrefix(text, "---\n") {
		found.syntax = syntaxOfText(text)
	}
	inside := lines[opening+1 : closing]
	standsAlone := !slices.ContainsFunc(lines[:opening], isProse) && !slices.ContainsFunc(lines[closing+1:], isProse)
	isWholeDocument := found.syntax == Markdown && standsAlone && hasManySections(inside)
	return found, isWholeDocument || f.holdsHandoff(found, inside)
}

// fenceInChat returns the first and the last fence, if they are a pair and only a few words stand around them.
// The fences between the two may be as long as they are, which Markdown would not allow.
func fenceInChat(lines []line) (opening, closing int) {
	opening, ok := fenceAfterChat(slices.All(lines))
	if !ok {
		return 0, 0
	}
	closing, ok = fenceAfterChat(slices.Backward(lines))
	marks, _ := lines[opening].fence()
	if !ok || closing == opening || !lines[closing].closes(marks) {
		return 0, 0
	}
	// Two blocks in a row would leave a fence open between them.
	for i := opening + 1; i < closing; {
		i += max(verbatimLength(lines[:closing+1], i), 1)
		if i > closing {
			return 0, 0
		}
	}
	return opening, closing
}

func fenceAfterChat(lines iter.Seq2[int, line]) (int, bool) {
	const maxChatLines = 3
	chat := 0
	for i, l := range lines {
		if marks, _ := l.fence(); marks != "" {
			return i, true
		}
		if l.text == "" || isRule(l.text) || isMessageHeader(l.text) {
			continue
		}
		_, isItem := cutBullet(l.text)
		isSection := l.headingLevel() > 1 || l.headingLevel() == 1 && i > 0 // a title may stand above the fence
		chat++
		if chat > maxChatLines || isItem || isSection || statesPart(l.text) {
			break
		}
	}
	return 0, false
}

// blockUnderName returns the first and last line of the fence or the <details> that is titled "Handoff",
// unless the text around it has next steps of its own, or is a handoff by its title.
func (f *File) blockUnderName(lines []line) (opening, closing int) {
	above, isTitled := line{}, false
	for i := 0; i < len(lines) && closing == 0; i++ {
		if lines[i].text == "" {
			continue
		}
		title, count := f.cutSummary(lines, i)
		marks, _ := lines[i].fence()
		switch {
		case isTitled:
			return 0, 0
		case count > 0 && isHandoffName(f.Text[title.Start:title.End]):
			opening, closing = i+count-1, endOfDetails(lines, i)
			if closing == 0 {
				return 0, 0
			}
		case marks != "" && isHandoffName(above.text):
			opening, closing = i, endOfFence(lines, i)
			if closing == 0 {
				return 0, 0
			}
		default:
			isTitled = above.headingLevel() == 1 && handoffWords.In(above.text)
			i += max(verbatimLength(lines, i)-1, 0)
		}
		above = lines[i]
	}
	if closing == 0 || partsIn(lines[:opening])[nextStepPart] || partsIn(lines[closing:])[nextStepPart] {
		return 0, 0
	}
	return opening, closing
}

// endOfFence returns the line that closes a fence, or 0. A fence that names a language opens one within it.
func endOfFence(lines []line, opening int) int {
	outer, _ := lines[opening].fence()
	depth := 0
	for i := opening + 1; i < len(lines); i++ {
		marks, info := lines[i].fence()
		switch {
		case !strings.HasPrefix(marks, outer):
			continue
		case info != "":
			depth++
		case depth == 0:
			return i
		default:
			depth--
		}
	}
	return 0
}

// endOfDetails returns the line that closes a <details>, or 0.
func endOfDetails(lines []line, opening int) int {
	depth := 0
	for i := opening; i < len(lines); i++ {
		depth += strings.Count(lines[i].text, "<details") - strings.Count(lines[i].text, "</details>")
		if depth == 0 {
			return i
		}
	}
	return 0
}

// isHandoffName reports a title such as "## Handoff" or "Agent handoff:", but not "Previous handoff" or "Handoff template".
func isHandoffName(text string) bool {
	if len(text) > maxLabel || !handoffWords.In(text) {
		return false
	}
	return !slices.ContainsFunc(prose.Words(withoutHandoffWord(text)), func(word string) bool { return !nameFillers.In(word) })
}

var nameFillers = prose.Named("file.handoff_filler")

func withoutHandoffWord(text string) string {
	match, found := handoffWords.Find(text)
	if !found {
		return text
	}
	return text[:match.Start] + text[match.End:]
}

// holdsHandoff tells a handoff from other content by its labels.
func (f *File) holdsHandoff(block envelope, lines []line) bool {
	if block.syntax == Markdown {
		return len(partsIn(lines)) >= 2
	}
	if slices.ContainsFunc(lines, func(l line) bool { return l.indent == 0 && l.closes("```") }) {
		return false
	}
	// Much data has a status and a next page, so it takes more of it. It is not parsed, as a broken handoff is still one.
	parts := map[int]bool{}
	for piece := range strings.FieldsFuncSeq(f.Text[block.content.Start:block.content.End], isDataSeparator) {
		key, _, keyed := strings.Cut(piece, ":")
		if part, known := partOf(strings.Trim(key, `"' `)); keyed && known {
			parts[part] = true
		}
	}
	return parts[objectivePart] && parts[nextStepPart] || len(parts) > 3
}

func isProse(l line) bool { return l.text != "" && l.headingLevel() == 0 }

// hasManySections reports a whole document, as a long prompt for the next session is.
func hasManySections(lines []line) bool {
	const many = 4
	sections := 0
	for _, l := range lines {
		if l.headingLevel() == 2 {
			sections++
		}
	}
	return sections >= many
}

func isDataSeparator(r rune) bool { return r == '\n' || r == ',' || r == '{' }

// partsIn returns the parts of a handoff that the lines have a heading or a label for.
func partsIn(lines []line) map[int]bool {
	parts := map[int]bool{}
	for _, l := range lines {
		label := l.text
		if key, _, labelled := cutLabel(label, true); labelled {
			label = label[key.Start:key.End]
		} else if wikiLevel(label) > 0 {
			label = label[len("h1. "):]
		}
		if part, known := partOf(label); known {
			parts[part] = true
		}
	}
	return parts
}

func partOf(label string) (int, bool) {
	const maxWords = 6
	if len(label) > maxLabel || strings.Count(label, " ") >= maxWords {
		return 0, false
	}
	match, known := partWords.Opens(strings.TrimLeft(label, "# "))
	return match.List, known
}

// statesPart reports a line such as "Status: blocked", which is of the handoff itself.
func statesPart(text string) bool {
	label, _, _ := strings.Cut(text, ":")
	_, known := partWords.Opens(label)
	return known
}
