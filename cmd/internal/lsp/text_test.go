package lsp

import (
	"strings"
	"testing"
	"unicode/utf16"

	"go.lsp.dev/protocol"
)

func TestPositionsOnALongLineLeadBackToTheirOffsets(t *testing.T) {
	const first = "one é\r\n"
	long := strings.Repeat("ab次😀é", 200)
	text := newText(first + long + "\nlast")
	for offset := range long {
		want := protocol.Position{Line: 1, Character: uint32(len(utf16.Encode([]rune(long[:offset]))))}
		if got := text.position(len(first) + offset); got != want || text.offset(want) != len(first)+offset {
			t.Fatalf("offset %d is at %v, want %v, which leads to %d", offset, got, want, text.offset(want)-len(first))
		}
	}
	if end := text.offset(protocol.Position{Line: 1, Character: 1500}); end != len(first+long) {
		t.Errorf("a position past the line's end leads to %d", end)
	}
}
