package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/secret"
)

func writeGitHub(out *bufio.Writer, report *engine.Report, options Options) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	// Secrets go first, since an escape could keep one from being seen.
	escape := func(escapes *strings.Replacer, text string) string {
		return inert(escapes.Replace(secret.Redact(text)))
	}
	paths, listed := newRootedPaths(), 0
	for f := range report.Findings() {
		command := f.Severity.String()
		if f.Severity == engine.Note {
			command = "notice"
		}
		fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%d", command, escape(property, paths.of(f.File)), f.Start.Line, f.End.Line)
		if f.Start.Line == f.End.Line {
			fmt.Fprintf(out, ",col=%d,endColumn=%d", f.Start.Column, f.End.Column)
		}
		fmt.Fprintf(out, ",title=%s::%s\n", f.Code, escape(data, f.Message))
		listed++
	}
	options.noteGaps("github", report, listed)
	return nil
}
