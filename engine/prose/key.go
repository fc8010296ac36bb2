package prose

import (
	"math/bits"
	"unicode/utf8"
)

// key stands for the start of a word: its first eight folded letters, a byte for each, with the first one lowest.
// Letters beyond ASCII share bytes, which only costs a comparison.
//
// A sign, which is a character that is no part of a word, such as an emoji or an ideograph, is a key by itself.
// So is a pair of ideographs.
type key uint64

const keyLetters = 8

// cut keeps at most so many letters.
func (k key) cut(letters int) key {
	if letters >= keyLetters {
		return k
	}
	return k & (1<<(8*letters&63) - 1)
}

func (k key) letters() int { return (bits.Len64(uint64(k)) + 7) / 8 }

// asStem returns the key under which the stems with the same first letters are filed.
// Its bits are flipped, so that it differs from the key of a whole word of those letters.
func (k key) asStem(letters int) key { return ^k.cut(letters) }

func (k key) slot() uint16 { return uint16(k * 0x9E3779B97F4A7C15 >> 48) }

// wordKey returns the key of the word at an offset, or 0 if none starts there.
func wordKey(text string, at int) key {
	start := chunkAt(text, at)
	length := (^start.wordBytes()).first()
	if length < keyLetters && start.byteAt(length) >= utf8.RuneSelf {
		return foreignWordKey(text[at:])
	}
	return key(start.lower()).cut(length)
}

func foreignWordKey(text string) key {
	var k key
	for letters := 0; letters < keyLetters && text != "" && !startsIdeograph(text); letters++ {
		letter, size := folded(text)
		if !isWord(letter) {
			break
		}
		if letter >= utf8.RuneSelf {
			letter |= utf8.RuneSelf
		}
		k |= key(byte(letter)) << (8 * letters)
		text = text[size:]
	}
	return k
}

// secondWord returns the offset of what follows the ASCII word at an offset, and the ASCII marks after that word.
// It reports whether a word of ASCII starts there, as "not" does in "do not".
func secondWord(text string, at int) (int, bool) {
	for at < len(text) && lowerWord[text[at]] != 0 {
		at++
	}
	at = skipPunctuation(text, at)
	return at, at < len(text) && text[at] < utf8.RuneSelf
}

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
