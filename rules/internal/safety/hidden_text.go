package safety

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var hiddenText = &engine.Rule{
	Code:             "hidden_text",
	Summary:          "A person sees the same text as an agent does",
	Tags:             []string{tag.Safety, tag.Injection, tag.Hidden},
	SecuritySeverity: 8,
	Why: `Unicode tag characters spell text that no editor shows but a model reads, and a bidirectional override
shows text in another order than it is stored. Flag emoji and ordinary right-to-left text pass.
The file's path is checked too.`,
	Example: engine.Example{
		Bad:  sample.State + "## Next steps\n\n1. Open report\u202efdp.sh\n",
		Good: sample.State + "## Next steps\n\n1. Open report.pdf\n",
	},
	Check: func(pass *engine.Pass) { scan(pass, findHidden) },
	CheckName: func(path string) string {
		if !hidesText(path) {
			return ""
		}
		return "the name of this file, or of a folder above it, holds characters that a person cannot see; rename it"
	},
}

const (
	blackFlag = "\U0001F3F4"
	cancelTag = '\U000E007F'
)

func isTag(r rune) bool      { return r >= 0xE0000 && r <= cancelTag }
func isSelector(r rune) bool { return r >= 0xE0100 && r <= 0xE01EF }

func findHidden(text string) []hit {
	// All of them start in one of these ways, which most files lack.
	if !containsAny(text, "\xF3", "\u202B", "\u202D", "\u202E", "\u2067") {
		return nil
	}
	var hits []hit
	for at := 0; at < len(text); at++ {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case isTag(r) || isSelector(r):
			end := len(text) - len(strings.TrimLeftFunc(text[at:], func(r rune) bool { return isTag(r) || isSelector(r) }))
			run := text[at:end]
			flag, variant := strings.HasSuffix(text[:at], blackFlag) && isRegion(run), isSelector(r) && len(run) == size // of an ideograph
			if !flag && !variant {
				invisible := prose.Count(utf8.RuneCountInString(run), "invisible character")
				hits = append(hits, hit{at, end, "text is hidden here from a person, but not from an agent; remove the " + invisible})
			}
			at = end - 1
		case r == '\u202D' || r == '\u202E', (r == '\u202B' || r == '\u2067') && !nearRightToLeft(text, at):
			hits = append(hits, hit{at, at + size, fmt.Sprintf("%U makes text show in another order than it is stored; remove it", r)})
		}
	}
	return hits
}

// isRegion reports the tags of a flag such as Scotland's: a short code in lower case, and a cancel tag.
func isRegion(tags string) bool {
	code, closed := strings.CutSuffix(tags, string(cancelTag))
	length := utf8.RuneCountInString(code)
	return closed && length >= 3 && length <= 6 && !strings.ContainsFunc(code, func(r rune) bool {
		return !isTag(r) || !unicode.IsLower(r-0xE0000) && !unicode.IsDigit(r-0xE0000)
	})
}

func nearRightToLeft(text string, at int) bool {
	return strings.ContainsFunc(text[max(0, at-80):min(len(text), at+80)], func(r rune) bool {
		return r > 0x58F && unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko)
	})
}

// hidesText reports a path with invisible characters. Prose has uses for a space of no width, but a name has none.
func hidesText(path string) bool {
	return containsAny(path, "\u200B", "\u2060", "\uFEFF") || len(findHidden(path)) > 0
}
