package tree

import (
	"strings"
	"time"
)

// messageHeader leaves out the sender and the time that are copied along with a chat message.
func (r *converter) messageHeader(i int) int {
	if !r.plain {
		return 0
	}
	first, last := r.lines[i], i
	// The time may have a line of its own below the name.
	if isClock(lineAt(r.lines, i+1).text) && isSender(first.text) && !isSectionName(first.text) {
		last++
	} else if !isMessageHeader(first.text) {
		return r.inlineHeader(first)
	}
	r.view.show(Range{first.start, r.lines[last].at.End}, "")
	r.lists = r.lists[:0]
	return last - i + 1
}

// inlineHeader leaves out the start of a line such as "[9:05 AM] Dana: Status: blocked".
func (r *converter) inlineHeader(l line) int {
	if !strings.HasPrefix(l.text, "[") {
		return 0
	}
	clock, rest, _ := strings.Cut(l.text, "] ")
	sender, message, found := strings.Cut(rest, ": ")
	if !found || !isClock(clock) || !isSender(sender) || isSectionName(sender) {
		return 0
	}
	r.view.show(Range{l.start, l.at.End - len(message)}, "\n")
	r.lists = r.lists[:0]
	return 1
}

// isMessageHeader reports "Dana Roe  9:05 AM", "dana [09:05]", or the time alone.
func isMessageHeader(text string) bool {
	if len(text) > maxLabel || !strings.Contains(text, ":") {
		return false
	}
	if isClock(text) {
		return true
	}
	colon := strings.IndexByte(text, ':')
	sender := strings.TrimRight(text[:colon], "0123456789[")
	clock := text[len(sender):]
	name := strings.TrimSpace(sender)
	isSetApart := len(sender)-len(name) > 1 || strings.HasPrefix(clock, "[")
	// "Deploy at 9:05 AM" is a sentence.
	lastWord := name[strings.LastIndexByte(name, ' ')+1:]
	isFullName := lastWord != name && !startsLower(lastWord) && !startsLower(name)
	isNoSentence := isSetApart || isFullName && strings.HasSuffix(clock, "M")
	return isClock(clock) && isSender(name) && isNoSentence
}

func isSender(text string) bool {
	const maxWords = 4
	_, isItem := cutBullet(text)
	return text != "" && strings.Count(text, " ") < maxWords && !isItem && !strings.ContainsAny(text, ":#`|")
}

func isClock(text string) bool {
	text = strings.Trim(text, "[]")
	if len(text) > len("12:00\u202FPM") || !strings.Contains(text, ":") {
		return false
	}
	text = strings.TrimSpace(strings.TrimRight(text, "APMapm"))
	_, err := time.Parse("15:04", text)
	return err == nil
}

// chatCode reads code whose closing backticks end its last line.
func (r *converter) chatCode(first int) int {
	const mark = "```"
	if opening, _ := r.lines[first].fence(); !r.plain || opening != mark {
		return 0
	}
	for _, l := range r.lines[first+1:] {
		before, after, found := strings.Cut(l.text, mark)
		if !found {
			continue
		}
		if before == "" || after != "" {
			return 0
		}
		return r.codeBetween(first, len(mark), mark)
	}
	return 0
}

// withoutShortcode drops an emoji such as ":warning:" from the start of a text.
func withoutShortcode(text string) string {
	if !strings.HasPrefix(text, ":") {
		return text
	}
	name, rest, found := strings.Cut(text[1:], ": ")
	if !found || !isTagName(name) {
		return text
	}
	return rest
}
