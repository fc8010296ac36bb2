package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine"
)

func markdownFormat() *Format {
	return &Format{
		Name:    "markdown",
		Write:   buffered(writeMarkdown),
		Opening: `### handofflint: `,
	}
}

// maxTableBytes keeps the report under the 1 MiB past which GitHub drops a job summary.
const maxTableBytes = 1_000_000

func writeMarkdown(out *bufio.Writer, report *engine.Report, _ Options) error {
	fmt.Fprintf(out, "### handofflint: %s\n\n", outcome(report))
	if len(report.Files) == 0 {
		fmt.Fprintln(out, "No handoff found.")
		return nil
	}
	fmt.Fprintf(out, "%s; %s.\n", summary(report), freshnessInWords(report))
	if outcome(report) == reported {
		fmt.Fprintln(out, notEnforced)
	}
	if report.Verified != nil {
		fmt.Fprintf(out, "%s.\n", markdownText(claimsInWords(report)))
	}
	listed, size := 0, 0
	for f := range report.Findings() {
		row := fmt.Sprintf("| %s | %s | %d | `%s` | %s |\n", f.Severity, markdownText(f.File), f.Start.Line, f.Code, markdownText(f.Message))
		size += len(row)
		if size > maxTableBytes {
			break
		}
		listed++
		if listed == 1 {
			out.WriteString("\n| Severity | File | Line | Rule | Message |\n|---|---|--:|---|---|\n")
		}
		out.WriteString(row)
	}
	if more := report.Counts.Total() - listed; more > 0 {
		fmt.Fprintf(out, "\n%s not listed.\n", count(more, "more finding"))
	}
	fmt.Fprintln(out, "\nA pass means that a handoff is consistent, not that it is true.")
	return nil
}

func isAlphanumeric(c byte) bool {
	isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
	return isLetter || '0' <= c && c <= '9'
}

// markdownText returns text that renders as itself in a table's cell.
func markdownText(text string) string {
	text = Plain(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(text) && isAlphanumeric(text[i])
	}
	var out strings.Builder
	for i := range len(text) {
		c := text[i]
		switch {
		case c == '<':
			out.WriteString("&lt;")
		case c == '>':
			out.WriteString("&gt;")
		case c == '&':
			out.WriteString("&amp;")
		case c == '|':
			out.WriteString("&#124;")
		case strings.IndexByte("\\`*[]~$", c) >= 0,
			c == '_' && (!inWord(i-1) || !inWord(i+1)),
			c == '(' && i > 0 && text[i-1] == ']',
			c == ':' && strings.HasPrefix(text[i:], "://"),
			c == '.' && i >= 3 && strings.EqualFold(text[i-3:i], "www"):
			out.WriteByte('\\')
			out.WriteByte(c)
		case c == '@' && inWord(i+1),
			c == '#' && inWord(i+1),
			c == ':' && inWord(i+1) && !inWord(i-1):
			// Mentions, issue links and emoji are made after parsing, so only a word joiner stops them.
			out.WriteByte(c)
			out.WriteString("&#8288;")
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}
