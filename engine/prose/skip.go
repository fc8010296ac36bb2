package prose

import (
	"math/bits"
)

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

// skipASCII finds the words in a block of bytes at once, since a branch at the end of each word would cost more than all the rest.
// A word that runs into another script is left to the caller.
func (index *phraseIndex) skipASCII(text string, from int) int {
	// The end of a block is read again with the next one, so that a word's key is never cut short.
	const stride = blockSize - keyLetters
	var inWord uint64
	for at := from; at < len(text); at += stride {
		words, foreign := wordBits(text, at)
		starts := words &^ (words<<1 | inWord)
		if foreign == blockSize {
			starts &= 1<<stride - 1
		}
		for ; starts != 0; starts &= starts - 1 {
			start := bits.TrailingZeros64(starts)
			length := bits.TrailingZeros64(^(words >> (start & 63)))
			word := key(chunkAt(text, at+start).lower()).cut(length)
			if index.used.mayHold(word) || index.hasStems && index.used.mayHold(word.asStem(index.stemLetters)) {
				return at + start
			}
		}
		if foreign < blockSize {
			return wordStart(text, from, at+foreign)
		}
		inWord = words >> (stride - 1) & 1
	}
	return len(text)
}

const blockSize = 64

// wordBits returns a bit for each letter and digit in a block, up to the first byte that is not ASCII.
// It also returns the place of that byte, or else the block's size.
func wordBits(text string, at int) (words uint64, foreign int) {
	for i := 0; i < blockSize && at+i < len(text); i += 8 {
		next := chunkAt(text, at+i)
		words |= next.wordBytes().packed() << (i & 63)
		if others := next.foreignBytes(); others != 0 {
			foreign = i + others.first()
			return words & (1<<(foreign&63) - 1), foreign
		}
	}
	return words, blockSize
}

// wordStart goes back over ASCII letters and digits, but not beyond a limit.
func wordStart(text string, limit, at int) int {
	for at > limit && lowerWord[text[at-1]] != 0 {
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
