package report

import (
	"bufio"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/handofflint/handofflint/engine"
)

func textFormat() *Format {
	return &Format{
		Name:    "text",
		Write:   buffered(writeText),
		Opening: `(PASS|FAIL|REPORTED): (\d+ error|no handoff)|.+:\d+:\d+: (error|warning|note): .* \[\w+\]\r?\n`,
	}
}

// The terminal's codes for the styles in use.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	blue   = "1;34"
)

type painter bool

func (on painter) paint(style, text string) string {
	if !on {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func writeText(out *bufio.Writer, report *engine.Report, options Options) error {
	p := painter(options.Color)
	for i := range report.Files {
		file := &report.Files[i]
		for _, finding := range file.Findings {
			writeFinding(out, p, finding)
		}
		if more := unlisted(file); more > 0 {
			fmt.Fprintf(out, "%s: %s not listed\n\n", Plain(file.File), count(more, "more finding"))
		}
	}
	writeVerdict(out, p, report)
	if options.Quiet || len(report.Files) == 0 {
		return nil
	}
	fmt.Fprintln(out, p.paint(faint, "A pass means that a handoff is consistent, not that it is true."))
	if len(report.Files) == 1 && report.Files[0].Parts != nil {
		fmt.Fprintf(out, "Read as %s. %s\n", report.Files[0].Dialect, concepts(report.Files[0].Parts))
	}
	return nil
}

// writeVerdict writes the outcome, with the counts of the whole run.
func writeVerdict(out *bufio.Writer, p painter, report *engine.Report) {
	word := outcome(report)
	verdict := p.paint(map[string]string{passed: green, failed: red, reported: yellow}[word], word)
	if len(report.Files) == 0 {
		fmt.Fprintf(out, "%s: no handoff found. Name a file to check it, or add --verbose to see what was skipped.\n", verdict)
		return
	}
	fmt.Fprintf(out, "%s: %s; %s\n", verdict, summary(report), freshnessInWords(report))
	if word == reported {
		fmt.Fprintln(out, notEnforced)
	}
	baselined := 0
	for i := range report.Files {
		baselined += report.Files[i].Baselined
	}
	if baselined > 0 {
		fmt.Fprintf(out, "The baseline hides %s.\n", count(baselined, "finding"))
	}
	if report.Verified != nil {
		fmt.Fprintln(out, Plain(claimsInWords(report)))
	}
}

func styleOf(severity engine.Severity) string {
	switch severity {
	case engine.Error:
		return red
	case engine.Warning:
		return yellow
	}
	return blue
}

// headline returns a finding on one line, in the form that editors know from compilers.
func headline(p painter, f engine.Finding) string {
	place := p.paint(bold, fmt.Sprintf("%s:%d:%d:", Plain(f.File), f.Start.Line, f.Start.Column))
	severity := p.paint(styleOf(f.Severity), f.Severity.String()+":")
	return fmt.Sprintf("%s %s %s %s", place, severity, Plain(f.Message), p.paint(faint, "["+f.Code+"]"))
}

func writeFinding(out *bufio.Writer, p painter, f engine.Finding) {
	fmt.Fprintln(out, headline(p, f))
	writeExcerpt(out, p, f)
	fmt.Fprintln(out)
}

// writeExcerpt writes a finding's line with its number, and carets below the range.
func writeExcerpt(out *bufio.Writer, p painter, f engine.Finding) {
	// The line is made inert as a whole, since a command could straddle the range's edge.
	shown := func(text string) string { return inert(strings.ReplaceAll(text, "\t", "    ")) }
	excerpt := f.Excerpt
	line := shown(excerpt.Before + excerpt.Marked + excerpt.After)
	if strings.TrimSpace(line) == "" {
		return
	}
	start := displayWidth(shown(excerpt.Before))
	end := displayWidth(shown(excerpt.Before + excerpt.Marked))
	number := fmt.Sprintf("%4d", f.Start.Line)
	margin := strings.Repeat(" ", len(number))
	carets := strings.Repeat("^", max(1, end-start))
	fmt.Fprintf(out, "%s %s\n", p.paint(faint, number+" |"), line)
	fmt.Fprintf(out, "%s %*s%s\n", p.paint(faint, margin+" |"), start, "", p.paint(styleOf(f.Severity), carets))
}

func displayWidth(text string) int {
	columns := 0
	for _, r := range text {
		if r > unicode.MaxASCII && unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			continue
		}
		columns++
		kind := width.LookupRune(r).Kind()
		if kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns++
		}
	}
	return columns
}
