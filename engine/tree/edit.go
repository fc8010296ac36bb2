package tree

import (
	"cmp"
	"slices"
	"strings"
)

// Edit replaces a range of [File.Text]. "\n" in Text stands for the file's own line end.
type Edit struct {
	Range Range
	Text  string
}

// Apply returns the file's bytes with the edits made. Every other byte stays as
// it was saved: the encoding, the BOM, the line ends and masked secrets. An
// edit that overlaps an earlier one is left out.
func (f *File) Apply(edits ...Edit) []byte {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Range.Start, b.Range.Start) })
	saved := f.stored.text
	lineEnd := firstLineEnd(saved)
	offset := 0
	take := func(until int) string {
		length := 0
		for ; offset < until; offset++ {
			if strings.HasPrefix(saved[length:], "\r\n") {
				length++
			}
			length++
		}
		taken := saved[:length]
		saved = saved[length:]
		return taken
	}
	var out strings.Builder
	for _, edit := range edits {
		if r := f.Clamp(edit.Range); r.Start >= offset {
			out.WriteString(take(r.Start))
			take(r.End)
			out.WriteString(strings.ReplaceAll(edit.Text, "\n", lineEnd))
		}
	}
	out.WriteString(saved)
	return f.stored.encode(out.String())
}

// firstLineEnd returns what ends a text's first line, or "\n" if nothing does.
func firstLineEnd(text string) string {
	i := strings.IndexAny(text, "\r\n")
	switch {
	case i < 0 || text[i] == '\n':
		return "\n"
	case strings.HasPrefix(text[i:], "\r\n"):
		return "\r\n"
	}
	return "\r"
}

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Quote returns the edits that put a one-line YAML value in double quotes.
func (f *File) Quote(r Range) []Edit {
	return []Edit{{r, `"` + quoteEscaper.Replace(f.Text[r.Start:r.End]) + `"`}}
}

// Mask replaces Text by a copy of the same length with secrets starred out, in
// the file and in its nodes. A value that differs from its source, through
// escapes or folding, is passed through redact instead. Call it before the file is shared.
func (f *File) Mask(masked string, redact func(string) string) {
	plain := f.Text
	f.Text = masked
	update := func(text string, r Range) string {
		if plain[r.Start:r.End] == text {
			return masked[r.Start:r.End]
		}
		return redact(text)
	}
	for node := range f.Root.All() {
		text := update(node.Text, node.TextRange)
		node.Masked = node.Masked || text != node.Text
		node.Key, node.Text = update(node.Key, node.KeyRange), text
	}
}

// Masked reports whether a secret was starred out within the range.
func (f *File) Masked(r Range) bool { return f.Text[r.Start:r.End] != f.unmasked[r.Start:r.End] }

// Replace returns the edits that give a string node other text, in the quotes that it has. It returns
// none where that would need escapes, or where the source does not spell the value out, as with an alias.
func (n *Node) Replace(text string) []Edit {
	needsEscapes := strings.ContainsAny(text, "\"'\\\n")
	needsQuotes := n.Plain && (strings.ContainsAny(text, ":#,[]{}&*!|>%@`") || text != strings.TrimSpace(text))
	if needsEscapes || needsQuotes {
		return nil
	}
	isSpeltOut := n.Kind == String && n.file.Text[n.TextRange.Start:n.TextRange.End] == n.Text
	if !isSpeltOut {
		return nil
	}
	return []Edit{{n.TextRange, text}}
}
