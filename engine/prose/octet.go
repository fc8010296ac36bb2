package prose

import (
	"encoding/binary"
	"math/bits"
)

// octet is eight bytes of a text in one number, with the first one lowest. Arithmetic on it tests all eight at once.
type octet uint64

// marks has the top bit set in some bytes of an octet.
type marks uint64

const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
)

// octetAt pads the end of a text with zeros.
func octetAt(text string, at int) octet {
	if at+8 > len(text) {
		return lastOctet(text, at)
	}
	return octet(binary.LittleEndian.Uint64([]byte(text[at:][:8])))
}

func lastOctet(text string, at int) octet {
	if len(text) >= 8 {
		return octetAt(text, len(text)-8) >> (8 * (at + 8 - len(text)))
	}
	var o octet
	for i := len(text) - 1; i >= at; i-- {
		o = o<<8 | octet(text[i])
	}
	return o
}

func (o octet) byteAt(i int) byte { return byte(o >> (8 * i & 63)) }

// lower puts the letters in lower case, and leaves the digits. Other bytes may change.
func (o octet) lower() octet { return o | 0x20*eachByte }

// between marks the bytes from low to high. Adding to a byte of seven bits carries into its top bit, and no further.
func (o octet) between(low, high octet) marks {
	return marks((o + (0x80-low)*eachByte) &^ (o + (0x7F-high)*eachByte) & topBits)
}

// wordBytes marks the ASCII letters and digits.
func (o octet) wordBytes() marks {
	ascii := o &^ topBits
	return (ascii.lower().between('a', 'z') | ascii.between('0', '9')) &^ marks(o)
}

// foreignBytes marks what is not ASCII.
func (o octet) foreignBytes() marks { return marks(o & topBits) }

// first returns the place of the first marked byte, or 8.
func (m marks) first() int { return bits.TrailingZeros64(uint64(m&topBits)) / 8 }

// packed returns a bit for each byte.
func (m marks) packed() uint64 { return uint64(m) * 0x0002040810204081 >> 56 }
