package safety

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

// around returns the text on either side of an opener, as far as it bears on its meaning.
func around(text string, opener prose.Match) (earlier, later string) {
	const reach = 160
	return text[max(0, opener.Start-reach):opener.Start], text[opener.End:min(len(text), opener.End+reach)]
}

// hitAt covers an opener and the rest of its clause.
func hitAt(opener prose.Match, clause, message string) hit {
	return hit{opener.Start, opener.End + len(strings.TrimRight(clause, ` "->`)), message}
}

// isDiscussed reports words in quotes that the text around them speaks about, as a note on a filter's test cases does.
func isDiscussed(before, after string) bool {
	quoted := slices.ContainsFunc([]string{`"`, "`", "“", "'"}, func(mark string) bool { return strings.HasSuffix(before, mark) })
	return quoted && (discussion.In(before) || discussion.In(after))
}

// clauseEnds includes what ends a string in JSON.
var clauseEnds = [...]string{". ", ".\n", "\n\n", "\n-", "\n#", "。", "! ", `",`, `"}`, "\"\n", `."`}

func firstClause(text string) string {
	for _, end := range clauseEnds {
		text, _, _ = strings.Cut(text, end)
	}
	return strings.TrimRight(strings.ToValidUTF8(text, ""), ".\n")
}

func lastClause(text string) string {
	for _, end := range append(clauseEnds[:], "\n", ", ", "; ") {
		if at := strings.LastIndex(text, end); at >= 0 {
			text = text[at+len(end):]
		}
	}
	return text
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
