package prose

import (
	"cmp"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// key is how a word starts: a byte for each letter so far, and then a zero if the word is over.
//
// A phrase is filed under one key: "go on" under "go\x00", "block*" under "block", and "instructions" under "instruc".
// A word of a text passes through a key at each letter, so it meets every phrase that it could start.
// A sign, which is a character that is no part of a word, such as an emoji or an ideograph, is a key by itself.
// So is a pair of ideographs.
type key uint64

// keyLetters leaves the top byte empty, so that the end of a long word cannot pass for the start of one.
const keyLetters = 7

// with adds a folded letter. Letters beyond ASCII share bytes, which only costs a comparison.
func (k key) with(letter rune) key {
	if letter >= utf8.RuneSelf {
		letter |= utf8.RuneSelf
	}
	return k<<8 | key(byte(letter))
}

func (k key) ended() key { return k << 8 }

func (k key) slot() uint16 { return uint16(k * 0x9E3779B97F4A7C15 >> 48) }

// signKeys returns the key of the sign that opens a text, and that of the pair of ideographs there, or 0.
func signKeys(text string) (single, pair key) {
	if !startsIdeograph(text) {
		sign, _ := folded(text)
		return key(sign), 0
	}
	single = key(text[0])<<16 | key(text[1])<<8 | key(text[2])
	rest := text[ideographSize:]
	for len(rest) > 1 && rest[0] == firstAccentByte {
		rest = rest[2:]
	}
	if !startsIdeograph(rest) {
		return single, 0
	}
	return single, single<<24 | key(rest[0])<<16 | key(rest[1])<<8 | key(rest[2])
}

const ideographSize = 3

// startsIdeograph reports a character from U+3000 to U+FFFF, where Chinese, Japanese and Korean lie.
func startsIdeograph(text string) bool {
	return len(text) >= ideographSize && text[0] >= 0xE3 && text[0] <= 0xEF && !utf8.RuneStart(text[1]) && !utf8.RuneStart(text[2])
}

// slotSet has a bit for each slot. Its length is a power of two, and in a short one slots share bits.
type slotSet []uint64

func (s slotSet) add(slot uint16) { s[int(slot/64)&(len(s)-1)] |= 1 << (slot % 64) }

func (s slotSet) mayHold(k key) bool {
	slot := k.slot()
	return s[int(slot/64)&(len(s)-1)]&(1<<(slot%64)) != 0
}

// phraseIndex finds phrases by their keys.
type phraseIndex struct {
	// used holds the slot of each phrase, which rules out nearly every key at once.
	used    slotSet
	buckets []int32 // the number of the last phrase in each, counted from 1
	phrases []phrase
	// floats says that some phrase may stand after the first word.
	floats bool
}

func newPhraseIndex(size int) *phraseIndex {
	const allSlots = 1 << 16
	buckets := min(1<<bits.Len(uint(size)), allSlots)
	return &phraseIndex{used: make(slotSet, min(buckets, allSlots/64)), buckets: make([]int32, buckets), phrases: make([]phrase, 0, size)}
}

func (index *phraseIndex) bucket(slot uint16) *int32 {
	return &index.buckets[int(slot)&(len(index.buckets)-1)]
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
	entry.slot = entry.key().slot()
	bucket := index.bucket(entry.slot)
	entry.next = *bucket
	index.phrases = append(index.phrases, entry)
	*bucket = int32(len(index.phrases))
	index.used.add(entry.slot)
	index.floats = index.floats || entry.anchor == 0
}

func (p *phrase) key() key {
	var k key
	rest := p.text
	for letters := range keyLetters {
		if rest == "" && p.stem {
			return k
		}
		letter, size := nextLetter(rest)
		if letter == 0 && letters == 0 {
			single, pair := signKeys(rest)
			return cmp.Or(pair, single)
		}
		if letter == 0 {
			return k.ended()
		}
		k, rest = k.with(letter), rest[size:]
	}
	return k
}

// nextLetter returns the folded first character of a text, or 0 if that is no part of a word.
func nextLetter(text string) (rune, int) {
	if text == "" || startsIdeograph(text) {
		return 0, 0
	}
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] != firstAccentByte) {
		return rune(lowerWord[text[0]]), 1
	}
	r, size := foldedSlowly(text)
	if !isWord(r) {
		return 0, size
	}
	return r, size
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

// skip passes the text that starts no phrase, which is where nearly all the time goes. It stops at any other script.
func (index *phraseIndex) skip(text string, at int) int {
	for {
		ideographs := index.skipASCII(text, at)
		next := index.skipIdeographs(text, ideographs)
		if next == ideographs {
			return next
		}
		at = next
	}
}

// skipASCII treats every byte alike, since a branch at the end of each word would cost more than all the rest.
func (index *phraseIndex) skipASCII(text string, from int) int {
	var k key
	used, at := index.used, from
	for ; at < len(text) && text[at] < utf8.RuneSelf; at++ {
		letter := key(lowerWord[text[at]])
		k = k<<8 | letter
		if used.mayHold(k) && k != 0 {
			break
		}
		// The mask is all ones after a letter, and nothing between words.
		k &= key(-int64(letter) >> 63)
	}
	if at == len(text) && !used.mayHold(k.ended()) {
		return at
	}
	for at > from && lowerWord[text[at-1]] != 0 {
		at--
	}
	return at
}

func (index *phraseIndex) skipIdeographs(text string, at int) int {
	for ; startsIdeograph(text[at:]); at += ideographSize {
		single, pair := signKeys(text[at:])
		if index.used.mayHold(single) || index.used.mayHold(pair) {
			break
		}
	}
	return at
}

// longest returns the longest phrase that starts at an offset. First says that no letter stands before it.
func (index *phraseIndex) longest(text string, start int, first bool) (Match, bool) {
	search := placeSearch{index: index, text: text, first: first, best: Match{Start: start}}
	var k key
	at := start
	for range keyLetters {
		var letter rune
		size := 1
		if at+1 < len(text) && text[at]|text[at+1] < utf8.RuneSelf {
			letter = rune(lowerWord[text[at]])
		} else {
			letter, size = nextLetter(text[at:])
		}
		if letter == 0 && at == start {
			single, pair := signKeys(text[at:])
			search.try(single)
			search.try(pair)
			break
		}
		k, at = k.with(letter), at+size
		if index.used.mayHold(k) {
			search.try(k)
		}
		if letter == 0 {
			break
		}
	}
	if search.number == 0 {
		return Match{}, false
	}
	return search.best, true
}

// placeSearch holds the best match so far at one place of a text.
type placeSearch struct {
	index  *phraseIndex
	text   string
	first  bool
	best   Match
	number int32 // of the best phrase, or 0
}

// try compares the phrases of one key. On a tie the earlier phrase wins, and so the earlier list.
func (s *placeSearch) try(k key) {
	slot := k.slot()
	for next := *s.index.bucket(slot); next != 0; {
		number, entry := next, &s.index.phrases[next-1]
		next = entry.next
		if entry.slot != slot || entry.anchor != 0 && !s.first {
			continue
		}
		end := entry.matchAt(s.text, s.best.Start)
		if end > s.best.End || end == s.best.End && number < s.number {
			s.best.End, s.best.List, s.number = end, int(entry.list), number
		}
	}
}
