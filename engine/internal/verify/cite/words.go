package cite

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

type word struct {
	text    string
	start   int
	code    bool // inside backticks
	command bool // one of several words inside backticks
	link    bool // the target of a Markdown link
	// isProse keeps the answer of readsAsProse, which every path near the word asks for.
	isProse bool
	// opens is the break between this word and the one before, once markBreaks has run.
	opens pause
}

func (w word) end() int { return w.start + len(w.text) }

// readsAsProse reports a word that is neither code, a path nor data.
func (w word) readsAsProse() bool {
	if w.code || len(w.text) > longestWord {
		return false
	}
	_, _, certainty := readPath(w)
	return certainty == noPath
}

// split cuts a text, from an offset on, into words without the punctuation around them.
func split(text string, from int) []word {
	var words []word
	proseStart := from
	for span := range prose.CodeSpans(text[from:]) {
		words = splitProse(words, text, proseStart, from+span.Start)
		proseStart = from + span.End
		command := strings.ContainsAny(strings.TrimSpace(span.Code), " \n")
		at := from + span.CodeStart
		for field := range strings.FieldsSeq(span.Code) {
			at += strings.Index(text[at:], field)
			words = append(words, word{text: field, start: at, code: true, command: command})
			at += len(field)
		}
	}
	words = splitProse(words, text, proseStart, len(text))
	for i := range words {
		words[i].isProse = words[i].readsAsProse()
	}
	return words
}

func splitProse(words []word, text string, start, end int) []word {
	runEnd := start // of the run without a break, which may hold many links
	for start < end {
		if runEnd <= start {
			runEnd = end
			if length := strings.IndexFunc(text[start:end], breaksWord); length >= 0 {
				runEnd = start + length
			}
		}
		length := runEnd - start
		raw, link := text[start:runEnd], strings.HasSuffix(text[:start], "](")
		if cut := strings.Index(raw, "]("); cut >= 0 {
			raw, length = raw[:cut], cut+1
		}
		left := strings.TrimLeft(raw, `*([“"'`)
		if trimmed := strings.TrimRight(left, `*)]”"'.:!?`); trimmed != "" {
			words = appendWord(words, word{text: trimmed, start: start + len(raw) - len(left), link: link})
		}
		start += length
		_, size := utf8.DecodeRuneInString(text[start:end])
		start += size
	}
	return words
}

// appendWord splits off the words that Chinese, Japanese and Korean write up against a path or an id.
func appendWord(words []word, w word) []word {
	wide := func(r rune) bool { return r >= 0x2E80 }
	if !strings.ContainsFunc(w.text, wide) {
		return append(words, w)
	}
	core := strings.TrimRightFunc(w.text, wide)
	from, to := 0, len(core)
	rest := strings.TrimLeftFunc(core, wide)
	if rest != "" && !strings.ContainsAny(rest[:1], "./_-") {
		from = to - len(rest)
	}
	for _, part := range [...][2]int{{0, from}, {from, to}, {to, len(w.text)}} {
		if part[0] < part[1] {
			words = append(words, word{text: w.text[part[0]:part[1]], start: w.start + part[0], link: w.link})
		}
	}
	return words
}

func breaksWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == ',' || r == ';' || r == '|'
	}
	staysInWord := r == '→' || r == '–' || r == '…'
	return !staysInWord && !unicode.IsLetter(r) && !unicode.IsMark(r)
}
