// Package report writes an [engine.Report] in each output format. In all of
// them, a document's text and a file's name stay text.
package report

import (
	"bufio"
	"fmt"
	"io"
	"time"

	"github.com/handofflint/handofflint/engine/resume"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
)

// Options says how to write a report.
type Options struct {
	// Color adds terminal colours to the text format.
	Color bool
	// Quiet ends the text format at its verdict.
	Quiet bool
	// Version is the tool's version, for the formats that name it.
	Version string
	// Notices, if set, takes remarks that have no place in the report itself.
	Notices io.Writer
	// Handoffs says where each handoff stands, for a format that describes them.
	Handoffs []resume.Entry
	// AsOf is the time that their ages count to; by default, now.
	AsOf *time.Time
	// Cause says what fails the run apart from its files, such as a limit on warnings.
	Cause string
}

// Format is one way to write a report. A team adds its own by passing it to cli.Run.
type Format struct {
	// Name is what --format takes: lower-case letters, digits, hyphens and underscores.
	Name string
	// Write writes a whole report. It must keep names and messages from being read as markup; [Plain] does so for a terminal.
	Write func(io.Writer, *engine.Report, Options) error
	// Opening, if set, is a regular expression for the start of such a report. The command line replaces no
	// file that looks like a handoff, as handoff-report.json does, unless its opening shows an earlier report.
	Opening string
	// Verifies has the command line verify the handoffs whenever this format is asked for.
	Verifies bool
	// Describes has the command line fill in [Options.Handoffs] whenever this format is asked for.
	Describes bool
	// Refuses, if set, reports that the format's own verdict is a failure. The command line then exits 1.
	Refuses func(*engine.Report) bool
}

// Builtin returns the built-in formats, the default one first.
func Builtin() []*Format {
	return []*Format{
		textFormat(),
		conciseFormat(),
		statisticsFormat(),
		jsonFormat(),
		sarifFormat(),
		gitHubFormat(),
		gitLabFormat(),
		jUnitFormat(),
		markdownFormat(),
		validatorFormat(),
		htmlFormat(),
	}
}

// Formats lists the names that [Write] takes.
func Formats() []string {
	var names []string
	for _, format := range Builtin() {
		names = append(names, format.Name)
	}
	return names
}

// Write writes a report in the built-in format of that name.
func Write(w io.Writer, format string, report *engine.Report, options Options) error {
	for _, known := range Builtin() {
		if known.Name == format {
			return known.Write(w, report, options)
		}
	}
	return fmt.Errorf("unknown format %q; write %s", format, prose.List(Formats(), "or"))
}

// buffered spares a writer from checking each write: the buffer keeps the first error.
func buffered(write func(*bufio.Writer, *engine.Report, Options) error) func(io.Writer, *engine.Report, Options) error {
	return func(w io.Writer, report *engine.Report, options Options) error {
		out := bufio.NewWriter(w)
		if err := write(out, report, options); err != nil {
			return err
		}
		return out.Flush()
	}
}
