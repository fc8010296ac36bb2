// Package prose matches and compares what people write, in any of the
// languages that handoffs come in.
package prose

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Phrases is a set of phrases to look for. It is far faster than a regular
// expression, and does no work until it is first used.
type Phrases struct {
	lists []string
	named bool // lists holds the names of lists in the language files
	// added holds the lists of a project's own languages.
	added []namedList

	once  sync.Once
	index *phraseIndex

	entriesOnce sync.Once
	entries     []string

	stemsOnce sync.Once
	stems     StemSet
}

// NewPhrases takes lists of phrases, separated by "|" or line ends.
//
// A phrase matches whole words, whatever their case and accents. A space in it
// matches any run of white space, "_", "-" and "*". A final "*" lets the last word
// go on. A leading "^" ties it to the first word of the text, and "=" to all of its words.
func NewPhrases(lists ...string) *Phrases { return &Phrases{lists: lists} }

// Named is like [NewPhrases], but takes the names of built-in lists, such as "label.next_step",
// and looks for their phrases in every language. The file languages/en.txt describes each list.
//
// The first use panics if there is no list of such a name.
func Named(names ...string) *Phrases { return &Phrases{lists: names, named: true} }

// Entries returns the phrases as they are written, for a list of things other than whole
// words, such as endings, or one that is compared letter for letter. The caller must not change them.
func (p *Phrases) Entries() []string {
	p.entriesOnce.Do(func() {
		p.entries = make([]string, 0, p.size())
		p.eachPhrase(func(text string, _ int) { p.entries = append(p.entries, text) })
		p.entries = slices.Clip(p.entries)
	})
	return p.entries
}

// eachText visits the texts that the set's lists stand for, with the number of the list.
func (p *Phrases) eachText(visit func(text string, list int)) {
	for number, list := range p.lists {
		if p.named {
			eachLanguage(list, func(body string) { visit(body, number) })
		} else {
			visit(list, number)
		}
		for _, own := range p.added {
			if p.named && own.name == list {
				visit(own.body, number)
			}
		}
	}
}

func (p *Phrases) eachPhrase(visit func(text string, list int)) {
	// The iterators of package strings would allocate for each line here.
	p.eachText(func(lines string, list int) {
		for lines != "" {
			var line, text string
			line, lines = cutByte(lines, '\n')
			if p.named && !holdsPhrases(line) {
				continue
			}
			for line != "" {
				text, line = cutByte(line, '|')
				text = strings.TrimSpace(text)
				if text != "" {
					visit(text, list)
				}
			}
		}
	})
}

func cutByte(text string, separator byte) (before, after string) {
	at := strings.IndexByte(text, separator)
	if at < 0 {
		return text, ""
	}
	return text[:at], text[at+1:]
}

// size returns a number that the count of phrases does not exceed.
func (p *Phrases) size() int {
	size := 0
	p.eachText(func(text string, _ int) { size += strings.Count(text, "|") + strings.Count(text, "\n") + 1 })
	return size
}

// Match is the place of a phrase in a text.
type Match struct {
	Start, End int
	List       int // which argument of NewPhrases or Named holds the phrase
}

type phrase struct {
	text   string
	anchor byte
	stem   bool
	list   uint8
	slot   uint16 // of its key
	second uint16 // the slot of its second word, or 0 if that cannot rule it out
	next   int32  // in the same bucket, counted from 1
}

func (p *Phrases) build() {
	p.index = newPhraseIndex(p.size())
	p.eachPhrase(p.index.add)
	p.index.file()
}

// All yields the matches from left to right, the longest at each place.
func (p *Phrases) All(text string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for match, ok := p.find(text, 0); ok && yield(match); {
			match, ok = p.find(text, match.End)
		}
	}
}

// Find returns the first match.
func (p *Phrases) Find(text string) (Match, bool) { return p.find(text, 0) }

// In reports whether the text holds one of the phrases.
func (p *Phrases) In(text string) bool {
	_, ok := p.find(text, 0)
	return ok
}

// Opens returns the phrase that the text's first word starts, after any numbering, emoji or markup.
func (p *Phrases) Opens(text string) (Match, bool) {
	p.once.Do(p.build)
	start := strings.IndexFunc(text, unicode.IsLetter)
	if start < 0 {
		return Match{}, false
	}
	return p.index.longest(text, start, true)
}

func (p *Phrases) find(text string, from int) (Match, bool) {
	if from == len(text) {
		return Match{}, false
	}
	p.once.Do(p.build)
	return p.index.find(text, from)
}

// matchAt returns the end of the match, or 0.
func (p *phrase) matchAt(text string, at int) int {
	var want rune
	for rest := p.text; rest != ""; {
		if rest[0] == ' ' {
			gap := at
			at = gapEnd(text, at)
			if at == gap && isWord(want) {
				return 0
			}
			rest = rest[1:]
			continue
		}
		if at == len(text) {
			return 0
		}
		if c := rest[0]; c < utf8.RuneSelf && lowerWord[text[at]] == c && (at+1 == len(text) || text[at+1] < utf8.RuneSelf) {
			want, at, rest = rune(c), at+1, rest[1:]
			continue
		}
		got, gotSize := folded(text[at:])
		var wantSize int
		want, wantSize = folded(rest)
		if got != want {
			return 0
		}
		at, rest = at+gotSize, rest[wantSize:]
	}
	if end := wordEnd(text, at); p.stem {
		at = end
	} else if end > at && isWord(want) {
		return 0
	}
	if p.anchor == '=' && strings.ContainsFunc(text[at:], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return 0
	}
	return at
}

func isGap(r rune) bool { return r == '_' || r == '-' || r == '*' || unicode.IsSpace(r) }

func gapEnd(text string, at int) int {
	isOneSpace := at+1 < len(text) && text[at] == ' ' && lowerWord[text[at+1]] != 0
	if isOneSpace {
		return at + 1
	}
	return len(text) - len(strings.TrimLeftFunc(text[at:], isGap))
}
