// Package prose matches and compares what people write, in any of the languages that handoffs come in.
//
// It serves handofflint's own rules and commands, and its names may change in any release.
package prose

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Phrases is a set of phrases to look for. It is far faster than a regular
// expression, and does no work until it is first used.
type Phrases struct {
	lists []string
	named bool // lists holds the names of lists in the language files
	// added holds the lists of a project's own languages.
	added []namedList

	indexOnce sync.Once
	index     *index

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
		for _, text := range p.texts() {
			p.entries = slices.AppendSeq(p.entries, entriesOf(text))
		}
	})
	return slices.Clip(p.entries)
}

// texts returns the phrases of each list, separated by "|".
func (p *Phrases) texts() []string {
	var texts []string
	for _, list := range p.lists {
		if p.named {
			list = textOf(list, p.added)
		}
		texts = append(texts, strings.ReplaceAll(list, "\n", "|"))
	}
	return texts
}

func entriesOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for entry := range strings.SplitSeq(text, "|") {
			if entry := strings.TrimSpace(entry); entry != "" && !yield(entry) {
				return
			}
		}
	}
}

func (p *Phrases) indexed() *index {
	p.indexOnce.Do(func() {
		texts, size := p.texts(), 0
		for _, text := range texts {
			size += strings.Count(text, "|") + 1
		}
		phrases := make([]phrase, 0, size)
		for list, text := range texts {
			for entry := range entriesOf(text) {
				if phrase := parsePhrase(entry, list); phrase.text != "" {
					phrases = append(phrases, phrase)
				}
			}
		}
		p.index = newIndex(phrases)
	})
	return p.index
}

// Match is the place of a phrase in a text.
type Match struct {
	Start, End int
	List       int // which argument of NewPhrases or Named holds the phrase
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
	start := strings.IndexFunc(text, unicode.IsLetter)
	if start < 0 {
		return Match{}, false
	}
	index := p.indexed()
	return index.longest(text, index.tokenAt(text, start), true)
}

func (p *Phrases) find(text string, from int) (Match, bool) {
	if from == len(text) {
		return Match{}, false
	}
	return p.indexed().find(text, from)
}
