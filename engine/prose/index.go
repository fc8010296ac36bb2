package prose

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// index finds phrases by the first letters of their first word.
type index struct {
	phrases []phrase
	// first holds the number of each key's first phrase, which leads on to the others. The numbers count from 1.
	first map[key]int32
	// keyLetters is four, unless a phrase such as "add*" fixes fewer letters than that.
	keyLetters int
	// floats says that some phrase may stand after the first word.
	floats bool
}

// key holds the first folded letters of a word, in 16 bits each, or else one sign, such as an emoji or an ideograph.
type key uint64

// token is a word of a text, or a sign.
type token struct {
	key                key
	start, keyEnd, end int
}

func newIndex(phrases []phrase) *index {
	x := &index{phrases: phrases, first: make(map[key]int32, len(phrases)), keyLetters: 4}
	for _, p := range phrases {
		x.floats = x.floats || !p.opening
		if p.prefix && wordEnd(p.text, 0) == len(p.text) {
			x.keyLetters = min(x.keyLetters, lettersIn(p.text))
		}
	}
	for i := range slices.Backward(phrases) {
		p := &phrases[i]
		letter, _ := utf8.DecodeRuneInString(p.text)
		opening := x.tokenAt(p.text, 0)
		p.text, p.opensWithWord = p.text[opening.keyEnd:], isWord(letter)
		p.next, x.first[opening.key] = x.first[opening.key], int32(i+1)
	}
	return x
}

// lettersIn counts a letter and its accents as one.
func lettersIn(word string) (count int) {
	for ; word != ""; count++ {
		_, size := foldedRune(word)
		word = word[size:]
	}
	return count
}

func (x *index) tokenAt(text string, start int) token {
	end := wordEnd(text, start)
	if end == start {
		sign, size := foldedRune(text[start:])
		return token{key(sign), start, start + size, start + size}
	}
	k, at := key(0), start
	for letters := 0; letters < x.keyLetters && at < end; letters++ {
		letter, size := rune(text[at]), 1
		// Each word of a document comes here several times, and most letters need no folding.
		if letter < 'a' || letter > 'z' || at+1 < end && text[at+1] >= utf8.RuneSelf {
			letter, size = foldedRune(text[at:])
		}
		k, at = k<<16|key(letter), at+size
	}
	return token{k, start, at, end}
}

// find returns the first match from an offset on. One may start at a word, or at a sign beyond ASCII.
func (x *index) find(text string, at int) (Match, bool) {
	for isFirst := at == 0; at < len(text) && (isFirst || x.floats); {
		r, _ := utf8.DecodeRuneInString(text[at:])
		if r < utf8.RuneSelf && !isASCIIWord(r) {
			at++
			continue
		}
		next := x.tokenAt(text, at)
		if match, ok := x.longest(text, next, isFirst); ok {
			return match, true
		}
		at, isFirst = next.end, isFirst && !unicode.IsLetter(r)
	}
	return Match{}, false
}

// longest returns the longest phrase that starts at a token, and the earliest on a tie. IsFirst says that no letter stands before it.
func (x *index) longest(text string, from token, isFirst bool) (best Match, ok bool) {
	for number := x.first[from.key]; number != 0; {
		p := &x.phrases[number-1]
		number = p.next
		if p.opening && !isFirst {
			continue
		}
		if end := p.matchRest(text, from.keyEnd); end > best.End {
			best = Match{from.start, end, int(p.list)}
		}
	}
	return best, best.End > 0
}
