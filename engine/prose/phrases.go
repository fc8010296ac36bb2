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
	next   int32 // in the same bucket, counted from 1
}

type phraseIndex struct {
	buckets [512]int32
	// starts has a bit for the first four letters of each phrase, which rules most words out at once.
	starts  [64]uint64
	phrases []phrase
}

func (p *Phrases) build() {
	p.index = &phraseIndex{phrases: make([]phrase, 0, p.size())}
	p.eachPhrase(p.index.add)
}

func (index *phraseIndex) add(text string, list int) {
	entry := phrase{list: uint8(list)}
	if text[0] == '^' || text[0] == '=' {
		entry.anchor, text = text[0], text[1:]
	}
	entry.text, entry.stem = strings.CutSuffix(text, "*")
	if entry.text == "" {
		return
	}
	bucket := &index.buckets[bucketOf(entry.text)]
	entry.next = *bucket
	index.phrases = append(index.phrases, entry)
	*bucket = int32(len(index.phrases))
	// Chinese, Japanese and Korean are never skipped, so they need no bit.
	const firstIdeographicByte = 0xE3
	if entry.text[0] < firstIdeographicByte {
		index.allow(entry)
	}
}

func (index *phraseIndex) allow(entry phrase) {
	var start uint32
	letters, rest := 0, entry.text
	for ; letters < 4 && rest != ""; letters++ {
		r, size := rune(plainLetter(rest)), 1
		if r == 0 {
			r, size = folded(rest)
			if !isWord(r) {
				break
			}
		}
		start, rest = start<<8|uint32(r), rest[size:]
	}
	bit := bitOf(start)
	index.starts[bit/64] |= 1 << (bit % 64)
	if letters < 4 && rest == "" && entry.stem { // any letters may follow
		for i := range index.starts {
			index.starts[i] = ^uint64(0)
		}
	}
}

func bitOf(start uint32) uint32 { return start * 2654435761 >> 20 }

// bucketOf hashes the first two letters, or just the first where words have no edges.
func bucketOf(text string) uint32 {
	if len(text) > 1 && plainLetter(text) != 0 && plainLetter(text[1:]) != 0 {
		return bucketFor(rune(lowerWord[text[0]]), rune(lowerWord[text[1]]))
	}
	first, size := folded(text)
	var second rune
	if isWord(first) && size < len(text) {
		if second, _ = folded(text[size:]); !isWord(second) {
			second = 0
		}
	}
	return bucketFor(first, second)
}

func bucketFor(first, second rune) uint32 {
	return (uint32(first)*131 + uint32(second)) * 2654435761 >> 23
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
	p.once.Do(p.build)
	first := from == 0
	for i := from; i < len(text); {
		if next := p.index.skip(text, i); next > i {
			if first = first && !strings.ContainsFunc(text[i:next], unicode.IsLetter); next == len(text) {
				break
			}
			i = next
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if match, ok := p.index.longest(text, i, first); ok {
			return match, true
		}
		first = first && !unicode.IsLetter(r)
		if i += size; isWord(r) {
			i = wordEnd(text, i)
		}
	}
	return Match{}, false
}

// skip passes the ASCII words that start no phrase, which is where nearly all the time goes.
func (index *phraseIndex) skip(text string, at int) int {
	for at < len(text) {
		letter := lowerWord[text[at]]
		if letter == 0 {
			if text[at] >= utf8.RuneSelf {
				break
			}
			at++
			continue
		}
		start, end := uint32(letter), at+1
		for limit := min(len(text), at+4); end < limit && lowerWord[text[end]] != 0; end++ {
			start = start<<8 | uint32(lowerWord[text[end]])
		}
		for end < len(text) && lowerWord[text[end]] != 0 {
			end++
		}
		if bit := bitOf(start); index.starts[bit/64]&(1<<(bit%64)) != 0 || end < len(text) && text[end] >= utf8.RuneSelf {
			break
		}
		at = end
	}
	return at
}

func (index *phraseIndex) longest(text string, start int, first bool) (best Match, found bool) {
	for at := index.buckets[bucketOf(text[start:])]; at != 0; {
		entry := &index.phrases[at-1]
		at = entry.next
		if entry.anchor != 0 && !first {
			continue
		}
		// Later phrases come first in a bucket, so on a tie the earlier list wins.
		if end := entry.matchAt(text, start); end > 0 && end >= best.End {
			best, found = Match{start, end, int(entry.list)}, true
		}
	}
	return best, found
}

// matchAt returns the end of the match, or 0.
func (p *phrase) matchAt(text string, at int) int {
	var want rune
	for rest := p.text; rest != ""; {
		if rest[0] == ' ' {
			gap := at
			at = len(text) - len(strings.TrimLeftFunc(text[at:], isGap))
			if rest = rest[1:]; at == gap && isWord(want) {
				return 0
			}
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
		if want, wantSize = folded(rest); got != want {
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
