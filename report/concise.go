package report

import (
	"bufio"
	"fmt"

	"github.com/handofflint/handofflint/engine"
)

func conciseFormat() *Format {
	return &Format{
		Name:    "concise",
		Write:   buffered(writeConcise),
		Opening: textFormat().Opening,
	}
}

func writeConcise(out *bufio.Writer, report *engine.Report, options Options) error {
	p := painter(options.Color)
	for i := range report.Files {
		for _, line := range conciseLines(p, &report.Files[i]) {
			fmt.Fprintln(out, line)
		}
	}
	writeVerdict(out, p, report)
	return nil
}

func conciseLines(p painter, file *engine.FileResult) (lines []string) {
	for _, finding := range file.Findings {
		lines = append(lines, headline(p, finding))
	}
	if more := unlisted(file); more > 0 {
		lines = append(lines, fmt.Sprintf("%s: %s not listed", Plain(file.File), count(more, "more finding")))
	}
	return lines
}

// unlisted returns the number of a file's findings that were only counted.
func unlisted(file *engine.FileResult) int { return file.Counts.Total() - len(file.Findings) }
