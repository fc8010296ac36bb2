package prose

import (
	"encoding/binary"
	"math/bits"
)

// chunk is eight bytes of a text in one number, with the first one lowest. Arithmetic on it tests all eight at once.
type chunk uint64

// marks has the top bit set in some bytes of a chunk.
type marks uint64

const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
)

// chunkAt pads the end of a text with zeros.
func chunkAt(text string, at int) chunk {
	if at+8 > len(text) {
		return lastChunk(text, at)
	}
	return chunk(binary.LittleEndian.Uint64([]byte(text[at:][:8])))
}

func lastChunk(text string, at int) chunk {
	if len(text) >= 8 {
		return chunkAt(text, len(text)-8) >> (8 * (at + 8 - len(text)))
	}
	var c chunk
	for i := len(text) - 1; i >= at; i-- {
		c = c<<8 | chunk(text[i])
	}
	return c
}

func (c chunk) byteAt(i int) byte { return byte(c >> (8 * i & 63)) }

// lower puts the letters in lower case, and leaves the digits. Other bytes may change.
func (c chunk) lower() chunk { return c | 0x20*eachByte }

// between marks the bytes from low to high. Adding to a byte of seven bits carries into its top bit, and no further.
func (c chunk) between(low, high chunk) marks {
	return marks((c + (0x80-low)*eachByte) &^ (c + (0x7F-high)*eachByte) & topBits)
}

// wordBytes marks the ASCII letters and digits.
func (c chunk) wordBytes() marks {
	ascii := c &^ topBits
	return (ascii.lower().between('a', 'z') | ascii.between('0', '9')) &^ marks(c)
}

// foreignBytes marks what is not ASCII.
func (c chunk) foreignBytes() marks { return marks(c & topBits) }

// first returns the place of the first marked byte, or 8.
func (m marks) first() int { return bits.TrailingZeros64(uint64(m&topBits)) / 8 }

// packed returns a bit for each byte. The factor shifts each of the eight top bits to its own place in the highest byte.
func (m marks) packed() uint64 { return uint64(m) * 0x0002040810204081 >> 56 }
