// Package report writes an [engine.Report] in each output format. In all of
// them, a document's text and a file's name stay text.
package report

import (
	"bufio"
	"fmt"
	"io"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
)

// Options says how to write a report.
type Options struct {
	// Color adds terminal colours to the text format.
	Color bool
	// Version is the tool's version, for the formats that name it.
	Version string
	// Notices, if set, takes remarks that have no place in the report itself.
	Notices io.Writer
}

// A writer need not check each write: the buffer keeps the first error.
var formats = [...]struct {
	name  string
	write func(*bufio.Writer, *engine.Report, Options) error
}{
	{"text", writeText},
	{"json", writeJSON},
	{"sarif", writeSARIF},
	{"github", writeGitHub},
	{"gitlab", writeGitLab},
	{"markdown", writeMarkdown},
	{"validator", writeValidator},
}

// Formats lists the names that [Write] takes.
func Formats() []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.name
	}
	return names
}

// Write writes a report in the named format.
func Write(w io.Writer, format string, report *engine.Report, options Options) error {
	for _, known := range formats {
		if known.name == format {
			out := bufio.NewWriter(w)
			if err := known.write(out, report, options); err != nil {
				return err
			}
			return out.Flush()
		}
	}
	return fmt.Errorf("unknown format %q; write %s", format, prose.List(Formats(), "or"))
}
