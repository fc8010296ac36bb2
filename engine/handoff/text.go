package handoff

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// TextFault says why a field's string is not text, or nothing if it is. In a list of
// another dialect than handoff-v1, "none" and its kin are fair entries.
func (f Field) TextFault() string {
	return textFault(f.Node.Text, f.Shape.Type == LineType, f.Shape.Type != LineType && f.Node.Parent.Kind == tree.Array)
}

// IsText reports whether a value is text as handoff-v1 defines it: one line that
// is not blank, has no invisible character, and is no filler such as "TBD".
func (v Value) IsText() bool { return textFault(v.Text, true, false) == "" }

func textFault(text string, oneLine, mayBeNone bool) string {
	const joiners = "\u200C\u200D" // Persian and emoji need them
	// Nearly all text is printable ASCII, which needs no closer look.
	plain := 0
	for plain < len(text) && text[plain]-' ' < 0x7F-' ' {
		plain++
	}
	visible := strings.TrimSpace(text[:plain]) != ""
	for _, r := range text[plain:] {
		if strings.ContainsRune(joiners, r) || !oneLine && strings.ContainsRune("\n\r\t", r) {
			continue
		}
		switch {
		case r == '\n' || r == '\t':
			return "holds a line break or tab; write it on one line"
		case prose.IsInvisible(r):
			return fmt.Sprintf("holds the invisible character %U; remove it", r)
		case !unicode.IsSpace(r):
			visible = true
		}
	}
	if !visible {
		return "is blank; write what the receiver needs to know"
	}
	ascii := plain == len(text)
	text = strings.TrimSpace(text)
	if len(text) > 32 || ascii && len(text) > len("unassigned") {
		return ""
	}
	if strings.Contains(text, "\u200C") || strings.Contains(text, "\u200D") {
		text = strings.NewReplacer("\u200C", "", "\u200D", "").Replace(text)
	}
	switch prose.Fold(text) {
	case "none", "n/a", "-":
		if mayBeNone {
			return ""
		}
		fallthrough
	case "tbd", "todo", "unknown", "unassigned", "?":
		return "is only the filler " + prose.Quote(text) + "; write the real value"
	}
	return ""
}
