package prose

import (
	"slices"
	"strings"
	"unicode"
)

var undecided = Named("slot.undecided")

var nothing = Named("none.opening")

// asking holds how a template asks for text, in a sentence that ends in "here".
var asking = Named("slot.asking")

// forNow holds what may stand before "none".
var forNow = Named("none.for_now")

// IsSlot reports whether a text is nothing but a place to fill in, such as
// "TBD", "[what was done]", "{{OWNER}}" or "...".
func IsSlot(text string) bool { return (*Languages)(nil).IsSlot(text) }

// IsSlot is like the function [IsSlot], in these languages.
func (l *Languages) IsSlot(text string) bool {
	text = strings.Trim(text, " \n\t`*_\"'")
	if text == "" {
		return false
	}
	if closer := strings.IndexByte("[<{", text[0]); closer >= 0 {
		return isBracketed(text, "]>}"[closer])
	}
	if len(text) > longestSlot {
		return false
	}
	if l.endsInHere(text) {
		return l.Extend(asking).In(text)
	}
	_, ok := l.Extend(undecided).Opens(text)
	return ok || strings.Trim(text, ".…?") == ""
}

const longestSlot = 80

var here = Named("slot.here")

func (l *Languages) endsInHere(text string) bool {
	text = strings.TrimRight(text, ".)")
	space := strings.LastIndexByte(text, ' ')
	return space >= 0 && slices.Contains(l.Extend(here).Entries(), text[space+1:])
}

func isBracketed(text string, closer byte) bool {
	inner := strings.TrimLeft(text, text[:1])
	end := strings.IndexByte(inner, closer)
	if end < 0 || strings.TrimLeft(inner[end:], string(closer)) != "" {
		return false
	}
	inner = inner[:end]
	isWikilink := strings.HasPrefix(text, "[[")
	isAddress := closer == '>' && strings.Contains(inner, "@")
	if isWikilink || isAddress || isDataOrMarkup(inner) {
		return false
	}
	return strings.ContainsFunc(inner, unicode.IsLetter) || strings.HasPrefix(text, "{{") || inner == "..."
}

// isDataOrMarkup reports what stands between the brackets of JSON, a link, a closing tag, a comment or a tag with attributes.
func isDataOrMarkup(inner string) bool {
	return strings.IndexAny(inner, "\n\"/!") == 0 || strings.Contains(inner, "://") || strings.Contains(inner, `="`)
}

// SaysNone reports whether a text says that there is nothing to list, as
// "None.", "No known blockers" and "なし" do.
func SaysNone(text string) bool { return (*Languages)(nil).SaysNone(text) }

// SaysNone is like the function [SaysNone], in these languages.
func (l *Languages) SaysNone(text string) bool {
	if when, ok := l.Extend(forNow).Opens(text); ok {
		text = text[when.End:]
	}
	match, ok := l.Extend(nothing).Opens(text)
	if ok && l.countsOthers(text[match.End:]) {
		return false
	}
	isDash := strings.TrimSpace(text) != "" && strings.TrimLeft(text, " -—–*_()") == ""
	return ok || isDash
}

var partitives = Named("none.partitive")

// countsOthers reports whether what follows "none" goes on as in "None of the tests pass".
func (l *Languages) countsOthers(rest string) bool {
	return slices.ContainsFunc(l.Extend(partitives).Entries(), func(word string) bool { return strings.HasPrefix(rest, " "+word+" ") })
}
