package briefing

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/resume"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// writeBeside prints lines in a column to the right of a heading, each made fit for a terminal.
func writeBeside(out io.Writer, heading string, lines []string) {
	plain := make([]string, len(lines))
	for i, line := range lines {
		plain[i] = report.Plain(line)
	}
	column := strings.Join(plain, "\n"+strings.Repeat(" ", len(heading)))
	fmt.Fprintln(out, strings.TrimRight(heading+column, " "))
}

// cut keeps the first lines, and counts the rest. It never spends a line on saying that one line is left.
func cut(lines []string, most int) []string {
	if len(lines) <= most+1 {
		return lines
	}
	return append(slices.Clip(lines[:most]), fmt.Sprintf("and %d more", len(lines)-most))
}

// quoted marks a document's text as data, in quotes that the text cannot close.
func quoted(text string) string {
	switch text {
	case "":
		return "(not given)"
	case resume.Withheld:
		return resume.Withheld
	}
	return strconv.Quote(text)
}

func quotedShort(text string) string { return quoted(prose.Shorten(text, longestEntry)) }
