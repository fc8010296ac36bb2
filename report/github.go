package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/secret"
)

func gitHubFormat() *Format {
	return &Format{
		Name:    "github",
		Write:   buffered(writeGitHub),
		Opening: `::(error|warning|notice) file=`,
	}
}

func writeGitHub(out *bufio.Writer, report *engine.Report, options Options) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	// Secrets go first, since an escape could keep one from being seen.
	escape := func(escapes *strings.Replacer, text string) string {
		return inert(escapes.Replace(secret.Redact(text)))
	}
	paths, listed := newRootedPaths(report), 0
	for f := range report.Findings() {
		command := f.Severity.String()
		if f.Severity == engine.Note {
			command = "notice"
		}
		file := paths.of(f.File)
		fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%d", command, escape(property, file), f.Start.Line, f.End.Line)
		if f.Start.Line == f.End.Line {
			fmt.Fprintf(out, ",col=%d,endColumn=%d", f.Start.Column, f.End.Column)
		}
		// GitHub shows ten annotations of a kind. The rest are only in the log, which has the message without the properties.
		fmt.Fprintf(out, ",title=%s::%s:%d:%d: ", f.Code, escape(data, file), f.Start.Line, f.Start.Column)
		fmt.Fprintf(out, "%s [%s]\n", escape(data, f.Message), f.Code)
		listed++
	}
	options.noteGaps("github", report, listed)
	return nil
}
