package tree

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// storage is how the text was saved, so that an edit can save it the same way.
type storage struct {
	bom   string
	utf16 binary.AppendByteOrder // nil for UTF-8
	text  string                 // decoded, with its own line ends
}

const saveAsUTF8 = "; save it as UTF-8"

func (f *File) decode(data []byte) {
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		f.fail(Range{}, "the file is in UTF-32"+saveAsUTF8)
		return
	}
	stored, ok := decodeBytes(data)
	if !ok {
		f.fail(Range{}, "the file is damaged UTF-16"+saveAsUTF8)
		return
	}
	text := stored.text
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	f.stored, f.Text, f.unmasked = stored, text, text
	if f.Syntax == "" {
		f.Syntax = syntaxOfText(text)
	}
	switch null := strings.IndexByte(text, 0); {
	case stored.utf16 != nil && f.Syntax == JSON:
		f.fail(Range{}, "the file is in UTF-16, which JSON does not allow"+saveAsUTF8)
	case !utf8.ValidString(text):
		at := firstInvalid(text)
		f.Text = strings.ToValidUTF8(text, "\uFFFD")
		f.unmasked = f.Text
		f.fail(Range{at, at + len("\uFFFD")}, "the file is not UTF-8 (a legacy encoding such as Windows-1252 or Shift JIS?)"+saveAsUTF8)
	case null >= 0:
		f.fail(Range{null, null + 1}, "the file holds a NUL byte, so it is binary or in another encoding"+saveAsUTF8)
	}
}

func decodeBytes(data []byte) (storage, bool) {
	head := string(data[:min(len(data), 4)])
	// Without a BOM, UTF-16 shows by the zero half of its first two characters.
	zeros := func(i int) bool { return len(head) == 4 && head[i] == 0 && head[i+2] == 0 && head[1-i] != 0 }
	switch {
	case strings.HasPrefix(head, "\xef\xbb\xbf"):
		return storage{bom: head[:3], text: string(data[3:])}, true
	case strings.HasPrefix(head, "\xff\xfe"):
		return decodeUTF16(head[:2], data[2:], binary.LittleEndian)
	case strings.HasPrefix(head, "\xfe\xff"):
		return decodeUTF16(head[:2], data[2:], binary.BigEndian)
	case zeros(1):
		return decodeUTF16("", data, binary.LittleEndian)
	case zeros(0):
		return decodeUTF16("", data, binary.BigEndian)
	}
	return storage{text: string(data)}, true
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

func decodeUTF16(bom string, data []byte, order byteOrder) (storage, bool) {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	stored := storage{bom: bom, utf16: order, text: string(utf16.Decode(units))}
	// Decoding replaces a lone surrogate in silence; the way back shows it.
	return stored, bytes.Equal(stored.encode(stored.text)[len(bom):], data)
}

func (s storage) encode(text string) []byte {
	data := []byte(s.bom)
	if s.utf16 == nil {
		return append(data, text...)
	}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = s.utf16.AppendUint16(data, unit)
	}
	return data
}

func firstInvalid(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return len(text)
}
