package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

const (
	// ruleMarks draw a line above or below a title, and sideMarks stand beside one.
	ruleMarks = "=-~*#_^+─━═┌┐└┘╔╗╚╝╭╮╰╯┏┓┗┛├┤╠╣"
	sideMarks = "=-~*#|─━═│┃║"
)

// sectionWords are the labels of a handoff's usual parts.
var sectionWords = prose.Named("label.objective", "label.next_step", "label.remaining", "label.blockers", "label.status",
	"label.completed", "label.criteria", "label.evidence", "label.topic", "label.overview", "label.owner")

// title shows the lines from first to last as a heading. Level 0 leaves the level to the title's place and words.
func (r *converter) title(first, last, level int, title Range) int {
	if level == 0 {
		level = 2
		if r.opensDocument(first) && !isSectionName(r.file.Text[title.Start:title.End]) {
			level = 1
		}
	}
	if r.lines[first].indent > 0 {
		r.view.show(r.lines[first].margin(), "")
	}
	r.view.showTitled(Range{r.lines[first].at.Start, r.lines[last].at.End}, strings.Repeat("#", level), title)
	r.lists, r.lastTitle, r.named, r.hanging = r.lists[:0], last, level == 1, true
	return last - first + 1
}

// opensDocument reports that nothing stands above a line but blank lines, or the header of a chat message.
func (r *converter) opensDocument(i int) bool {
	above := r.filledAbove(i)
	return r.lastTitle < 0 && (above < 0 || isMessageHeader(r.lines[above].text))
}

func (r *converter) filledAbove(i int) int {
	i--
	for i >= 0 && r.lines[i].text == "" {
		i--
	}
	return i
}

// isSectionName reports a title such as "Next steps", as opposed to "Handoff" or "Next release of the importer".
func isSectionName(text string) bool {
	const maxWords = 3
	_, known := sectionWords.Opens(text)
	return known && len(strings.Fields(text)) <= maxWords && !handoffWords.In(text)
}

// drawnTitle reads a title of plain text that is underlined, boxed, or set between marks as in "== Title ==".
func (r *converter) drawnTitle(i int) int {
	if !r.plain {
		return 0
	}
	l := r.lines[i]
	if isRule(l.text) {
		return r.boxedTitle(i)
	}
	if isUnderlined(r.lines, i) {
		return r.underlinedTitle(i)
	}
	title := l.trimmed("=-~─━═")
	isFlanked := title.Start-l.at.Start > len("= ") && l.at.End-title.End > len(" =") && r.file.Text[title.Start-1] == ' '
	if !isFlanked || !isTitleText(r.file.Text[title.Start:title.End]) {
		return 0
	}
	return r.title(i, i, 0, title)
}

func (r *converter) boxedTitle(i int) int {
	top, middle, bottom := r.lines[i], lineAt(r.lines, i+1), lineAt(r.lines, i+2)
	title := middle.trimmed(sideMarks)
	text := r.file.Text[title.Start:title.End]
	if !isRule(bottom.text) || !isTitleText(text) {
		return 0
	}
	// One line between short rules is code, or a field between dividing lines.
	isShort := len(top.text) < len(middle.text)
	if isShort && (top.text[0] == '~' || hasValue(text)) {
		return 0
	}
	return r.title(i, i+2, 0, title)
}

func (r *converter) underlinedTitle(i int) int {
	level := 0
	underline := r.lines[i+1].text
	switch {
	case strings.Trim(underline, "=") == "":
		level = 1
	case strings.Trim(underline, "-") == "":
		level = 2
	}
	count := r.title(i, i+1, level, r.lines[i].at)
	// This is Markdown's own way, so what is indented below a blank line may be code.
	if level > 0 && lineAt(r.lines, i+2).text == "" {
		_, r.hanging = cutBullet(lineAt(r.lines, nextFilled(r.lines, i+2)).text)
	}
	return count
}

func isUnderlined(lines []line, i int) bool {
	text, underline := lines[i].text, lineAt(lines, i+1).text
	if !isRule(underline) || !isTitleText(text) || lines[i].indent >= tabWidth {
		return false
	}
	_, isItem := cutBullet(text)
	if isItem && !unicode.IsDigit(rune(text[0])) {
		return false
	}
	if underline[0] == '=' {
		return true
	}
	// A short run of marks is a fence or a dividing line, unless it is as long as the text.
	fits := utf8.RuneCountInString(underline) >= utf8.RuneCountInString(text)-1
	isMarkdown := strings.Trim(underline, "-") == "" && !isItem && lineAt(lines, i-1).text == ""
	return (fits || isMarkdown) && !hasValue(text) && !strings.HasSuffix(text, ".")
}

func isRule(text string) bool {
	const shortest = 3
	if strings.Trim(text, ruleMarks+" ") != "" || utf8.RuneCountInString(text) < shortest {
		return false
	}
	isItem := text[1] == ' ' && text[2] != text[0] // as in "- ---"
	return !isItem
}

func isTitleText(text string) bool {
	return len(text) <= maxLabel && strings.ContainsFunc(text, unicode.IsLetter) && !strings.ContainsAny(text[:1], "#<>`") &&
		!strings.ContainsAny(text, "|│")
}

// writtenTitle reads a title that has no marks around it, and takes note of a Markdown heading.
func (r *converter) writtenTitle(i int) int {
	l := r.lines[i]
	if level := l.headingLevel(); level > 0 {
		r.lists, r.lastTitle, r.named = r.lists[:0], i, level == 1
		return 1
	}
	if !r.bare || l.indent > 0 || nextFilled(r.lines, i+1) == len(r.lines) {
		return 0
	}
	if r.opensDocument(i) && namesDocument(l.text) {
		return r.title(i, i, 1, l.trimmed("*"))
	}
	if !hasTitleForm(l.text) || !r.standsAsTitle(i) {
		return 0
	}
	return r.title(i, i, 0, l.at)
}

// namesDocument reports a first line such as "Handoff: invoice export".
func namesDocument(text string) bool {
	name, _, _ := strings.Cut(strings.Trim(text, "*"), ":")
	_, opens := handoffWords.Opens(name)
	saysHandoff := opens || handoffWords.In(name) && hasTitleForm(name)
	isPartlyBold := strings.HasPrefix(text, "*") && !strings.HasSuffix(text, "*")
	isSentence := strings.HasSuffix(text, ".")
	if !saysHandoff || isPartlyBold || isSentence {
		return false
	}
	return isTitleText(text) && !sectionWords.In(withoutHandoffWord(name))
}

// hasTitleForm reports a few words that are no sentence, label or markup.
func hasTitleForm(text string) bool {
	const maxWords, maxLetters = 6, 48
	isLong := utf8.RuneCountInString(text) > maxLetters || strings.Count(text, " ") >= maxWords
	if isLong || strings.ContainsAny(text, ":：`*|<>[]{}=_,，、\t") {
		return false
	}
	words := strings.TrimLeftFunc(text, func(r rune) bool { return r == ' ' || r >= utf8.RuneSelf && !unicode.IsLetter(r) })
	last, _ := utf8.DecodeLastRuneInString(text)
	opensLikeTitle := strings.IndexFunc(words, unicode.IsLetter) == 0 && !startsLower(words)
	return opensLikeTitle && !strings.ContainsRune(".!;。！；…", last) && !prose.SaysNone(text)
}

// standsAsTitle judges a line that has a title's form by what is around it.
func (r *converter) standsAsTitle(i int) bool {
	const maxUnknownWords = 3
	text, above := r.lines[i].text, r.filledAbove(i)
	below := nextFilled(r.lines, i+1)
	_, aboveList := cutBullet(r.lines[below].text)
	isCapitals := text == strings.ToUpper(text) && text != strings.ToLower(text)
	isClear := isCapitals || isSectionName(text)
	switch {
	case r.opensDocument(i):
		return isClear || aboveList || below > i+1
	case above >= 0 && isLabel(r.lines[above].text), above == r.lastTitle && !r.named:
		// The first line under a title or a label is its text, as "Complete" is under "Status".
		return isClear && aboveList
	case isClear:
		return above < i-1 || aboveList || !startsLower(r.lines[below].text)
	case aboveList:
		return above < i-1 || len(r.lists) == 0 || r.lists[0].converted
	}
	startsBlock := above < i-1 || above == r.lastTitle || len(r.lists) > 0 && r.lists[0].converted
	leadsText := !startsLower(r.lines[below].text) && !hasTitleForm(r.lines[below].text) && !hasValue(r.lines[below].text)
	return startsBlock && leadsText && strings.Count(text, " ") < maxUnknownWords
}

// isLabel reports a line that is only a label, such as "Blockers:".
func isLabel(text string) bool {
	_, value, ok := cutLabel(text, true)
	return ok && value.Start == value.End
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}
