package tree

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// storage is how the text was saved, so that an edit can save it the same way.
type storage struct {
	bom   string
	utf16 encoding.Encoding // nil for UTF-8
	text  string            // decoded, with its own line ends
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
	text := strings.ReplaceAll(strings.ReplaceAll(stored.text, "\r\n", "\n"), "\r", "\n")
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
		return decodeUTF16(head[:2], data[2:], unicode.LittleEndian)
	case strings.HasPrefix(head, "\xfe\xff"):
		return decodeUTF16(head[:2], data[2:], unicode.BigEndian)
	case zeros(1):
		return decodeUTF16("", data, unicode.LittleEndian)
	case zeros(0):
		return decodeUTF16("", data, unicode.BigEndian)
	}
	return storage{text: string(data)}, true
}

func decodeUTF16(bom string, data []byte, order unicode.Endianness) (storage, bool) {
	utf16 := unicode.UTF16(order, unicode.IgnoreBOM)
	text, err := utf16.NewDecoder().Bytes(data)
	if err != nil {
		return storage{}, false
	}
	stored := storage{bom: bom, utf16: utf16, text: string(text)}
	// Decoding replaces a lone surrogate or an odd byte in silence; the way back shows it.
	return stored, bytes.Equal(stored.encode(stored.text)[len(bom):], data)
}

func (s storage) encode(text string) []byte {
	if s.utf16 != nil {
		text, _ = s.utf16.NewEncoder().String(text) // UTF-16 can hold any character, so this cannot fail
	}
	return append([]byte(s.bom), text...)
}

func firstInvalid(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return len(text)
}
