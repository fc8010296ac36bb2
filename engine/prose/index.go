package prose

import (
	"cmp"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// phraseIndex finds phrases by how they start.
//
// A phrase is filed under the key of its first word. One that is a single stem, such as "block*", is filed under
// the first few letters of that, so each word of a text is looked up twice: whole, and by those letters.
type phraseIndex struct {
	// used holds the slot of each phrase, which rules out nearly every key at once.
	used    slotSet
	buckets []int32 // the number of the last phrase in each, counted from 1
	phrases []phrase
	// stemLetters is how many letters file a stem: as many as the shortest has.
	stemLetters int
	hasStems    bool
	// floats says that some phrase may stand after the first word.
	floats bool
}

func newPhraseIndex(size int) *phraseIndex {
	const allSlots = 1 << 16
	buckets := min(1<<bits.Len(uint(size)), allSlots)
	return &phraseIndex{
		used: make(slotSet, min(buckets, allSlots/64)), buckets: make([]int32, buckets),
		phrases: make([]phrase, 0, size), stemLetters: keyLetters - 1,
	}
}

func (index *phraseIndex) bucket(slot uint16) *int32 {
	return &index.buckets[int(slot)&(len(index.buckets)-1)]
}

// add takes in a phrase. It cannot be found before file is called.
func (index *phraseIndex) add(text string, list int) {
	entry := phrase{list: uint8(list)}
	if text[0] == '^' || text[0] == '=' {
		entry.anchor, text = text[0], text[1:]
	}
	entry.text, entry.stem = strings.CutSuffix(text, "*")
	if entry.text == "" {
		return
	}
	if entry.isStemAt(0) {
		index.hasStems = true
		index.stemLetters = min(index.stemLetters, wordKey(entry.text, 0).letters())
	}
	if at, ok := secondWord(entry.text, 0); ok && !entry.isStemAt(at) {
		entry.second = wordKey(entry.text, at).slot()
	}
	index.phrases = append(index.phrases, entry)
	index.floats = index.floats || entry.anchor == 0
}

// isStemAt reports whether the word at an offset of the phrase may go on.
func (p *phrase) isStemAt(at int) bool { return p.stem && wordEnd(p.text, at) == len(p.text) }

// file puts every phrase under its key.
func (index *phraseIndex) file() {
	for i := range index.phrases {
		entry := &index.phrases[i]
		entry.slot = index.keyOf(entry).slot()
		bucket := index.bucket(entry.slot)
		entry.next, *bucket = *bucket, int32(i+1)
		index.used.add(entry.slot)
	}
}

func (index *phraseIndex) keyOf(entry *phrase) key {
	word := wordKey(entry.text, 0)
	switch {
	case word == 0:
		single, pair := signKeys(entry.text)
		return cmp.Or(pair, single)
	case entry.isStemAt(0):
		return word.asStem(index.stemLetters)
	}
	return word
}

// find returns the first match from an offset on.
func (index *phraseIndex) find(text string, at int) (Match, bool) {
	// first holds until a letter has been passed.
	first := at == 0
	for first || index.floats {
		if first {
			at = skipPunctuation(text, at)
		} else {
			at = index.skip(text, at)
		}
		if at == len(text) {
			break
		}
		if match, ok := index.longest(text, at, first); ok {
			return match, true
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		end := at + size
		if isWord(r) {
			end = wordEnd(text, end)
		}
		first = first && !unicode.IsLetter(r)
		at = end
	}
	return Match{}, false
}

func skipPunctuation(text string, at int) int {
	for at < len(text) && text[at] < utf8.RuneSelf && lowerWord[text[at]] == 0 {
		at++
	}
	return at
}

// longest returns the longest phrase that starts at an offset. First says that no letter stands before it.
func (index *phraseIndex) longest(text string, start int, first bool) (Match, bool) {
	var keys [2]key
	if word := wordKey(text, start); word != 0 {
		keys = [2]key{word, word.asStem(index.stemLetters)}
	} else {
		keys[0], keys[1] = signKeys(text[start:])
	}
	if !index.used.mayHold(keys[0]) && !index.used.mayHold(keys[1]) {
		return Match{}, false
	}
	search := placeSearch{index: index, text: text, first: first, best: Match{Start: start}}
	if at, ok := secondWord(text, start); ok {
		search.second = wordKey(text, at).slot()
	}
	search.try(keys[0])
	search.try(keys[1])
	if search.number == 0 {
		return Match{}, false
	}
	return search.best, true
}

// placeSearch holds the best match so far at one place of a text.
type placeSearch struct {
	index *phraseIndex
	text  string
	first bool
	// second is the slot of the next word, or 0 if that is not known.
	second uint16
	best   Match
	number int32 // of the best phrase, or 0
}

// try compares the phrases of one key. On a tie the earlier phrase wins, and so the earlier list.
func (s *placeSearch) try(k key) {
	slot := k.slot()
	for next := *s.index.bucket(slot); next != 0; {
		number, entry := next, &s.index.phrases[next-1]
		next = entry.next
		goesOnOtherwise := entry.second != s.second && entry.second != 0 && s.second != 0
		if entry.slot != slot || goesOnOtherwise || entry.anchor != 0 && !s.first {
			continue
		}
		end := entry.matchAt(s.text, s.best.Start)
		if end > s.best.End || end == s.best.End && number < s.number {
			s.best.End, s.best.List, s.number = end, int(entry.list), number
		}
	}
}
