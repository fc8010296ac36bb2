package content

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var truncatedHandoff = &engine.Rule{
	Code:     "truncated_handoff",
	Summary:  "The file is not cut off",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Why: `A writer that runs out of room stops anywhere, and what is lost is the end, where the next steps usually are.
The signs are a last line that stops inside a code span, bold text, a link, brackets, a comment, a table row or a sentence,
or that says "[truncated]". A missing full stop is no sign, and a file that ends inside a code fence is an ` + "`unclosed_fence`.",
	Example: engine.Example{
		Bad:  sample.State + "## Next steps\n\n1. Replay Monday's export with `make rep",
		Good: sample.State + "## Next steps\n\n1. Replay Monday's export with `make replay`.\n",
	},
	Check: func(pass *engine.Pass) {
		file := pass.File
		if file.Syntax != tree.Markdown || file.Fault != nil {
			return // data that is cut off does not parse
		}
		end := len(strings.TrimRightFunc(file.Text, unicode.IsSpace))
		if end == 0 {
			return
		}
		line := file.Line(end - 1)
		line.End = end
		place := placeOfCut(file, line)
		if place == "" {
			return
		}
		finding := engine.Diagnostic{Node: file.At(line), Message: "the file stops " + place + ", so it seems to be cut off; write the rest"}
		// Half of a step must not be handed to a receiver as the thing to do.
		if slices.ContainsFunc(pass.Handoff.NextSteps, func(step handoff.Value) bool { return step.Node.Range.Overlaps(line) }) {
			finding.Tags = []string{tag.NextStep}
		}
		pass.Emit(finding)
	},
}

var (
	danglingWords = prose.Named("cut.dangling")
	cutMarks      = prose.Named("cut.mark")
)

// placeOfCut says what the last line stops in, or nothing if it is whole.
func placeOfCut(file *tree.File, line tree.Range) string {
	last := lastNode(file)
	text := file.Text[line.Start:line.End]
	switch {
	case last.Kind == tree.Code, last.Kind < tree.Section:
		return ""
	case last.Kind == tree.Comment && !strings.Contains(last.Raw(), "-->"):
		return "inside a comment"
	case last.Kind == tree.Comment:
		return ""
	case last.Kind == tree.Cell:
		return cutInRow(last.Parent)
	case endsInCutMark(text):
		return "at a note that it was truncated"
	case endsSentence(text):
		return "" // a stray mark before that is a slip, and no cut
	}
	// A span may start on an earlier line of the paragraph.
	return cutInText(file.Text[min(last.Range.Start, line.Start):line.End])
}

func cutInRow(row *tree.Node) string {
	header := row.Parent.Children[0]
	isClosed := func(row *tree.Node) bool { return strings.HasSuffix(strings.TrimSpace(row.Raw()), "|") }
	isRow := strings.HasPrefix(strings.TrimSpace(row.Raw()), "|")
	if !isRow || !isClosed(header) || isClosed(row) {
		return ""
	}
	// Markdown lets a row leave out its last bar, so that alone is no sign.
	if len(row.Children) < len(header.Children) || cutInText(row.Raw()) != "" {
		return "inside a table row"
	}
	return ""
}

func endsInCutMark(line string) bool {
	line = strings.TrimRight(line, "*_.… ")
	start := strings.LastIndexAny(line, "[(<")
	if start < 0 || !strings.ContainsAny(line[len(line)-1:], "])>") {
		return false
	}
	before := strings.TrimRight(line[:start], "*_ ")
	standsApart := before == "" || strings.HasSuffix(before, "...") || strings.HasSuffix(before, "…") || line[start] == '['
	return standsApart && cutMarks.In(line[start:])
}

// endsSentence tells the full stop of "run it." from those of "go test ./...".
func endsSentence(text string) bool {
	text = strings.TrimRight(text, `*_"”`)
	mark, size := utf8.DecodeLastRuneInString(text)
	before, _ := utf8.DecodeLastRuneInString(text[:len(text)-size])
	return strings.ContainsRune(".!?。！？", mark) && !strings.ContainsRune(" ./", before)
}

func cutInText(text string) string {
	plain := withoutCode(text)
	switch {
	case opensSpan(plain, "`"):
		return "inside a code span"
	case opensSpan(plain, "**"):
		return "inside bold text"
	case isLeftOpen(plain, "](", ")"):
		return "inside a link"
	case isLeftOpen(plain, " (", ")"), isLeftOpen(plain, "（", "）"), isLeftOpen(plain, " [", "]"):
		return "inside brackets"
	case stopsInSentence(plain):
		return "in the middle of a sentence"
	}
	return ""
}

// withoutCode puts one letter in the place of each code span.
func withoutCode(text string) string {
	var plain strings.Builder
	from := 0
	for span := range prose.CodeSpans(text) {
		plain.WriteString(text[from:span.Start] + "x")
		from = span.End
	}
	return plain.String() + text[from:]
}

// opensSpan reports a mark without a partner that starts a word, unlike those in "2**8", "src/**" and "press ` twice".
func opensSpan(text, mark string) bool {
	if strings.Count(text, mark)%2 == 0 {
		return false
	}
	at := strings.LastIndex(text, mark)
	before, _ := utf8.DecodeLastRuneInString(" " + text[:at])
	after := text[at+len(mark):]
	startsWord := unicode.IsSpace(before) || before == '(' || before >= utf8.RuneSelf && !unicode.Is(unicode.Latin, before)
	isGlob := mark == "**" && (strings.HasPrefix(after, "/") || strings.HasPrefix(after, "kwargs"))
	return startsWord && after != "" && after[0] != ' ' && !isGlob
}

func isLeftOpen(text, opener, closer string) bool {
	at := strings.LastIndex(text, opener)
	return at >= 0 && !strings.ContainsAny(text[at+len(opener):], closer+")）")
}

func stopsInSentence(text string) bool {
	const shortest = 4 // "Thanks again," ends a letter
	words := strings.Fields(text[strings.LastIndexByte(text, '\n')+1:])
	if len(words) < shortest {
		return false
	}
	return slices.Contains(danglingWords.Entries(), words[len(words)-1])
}
