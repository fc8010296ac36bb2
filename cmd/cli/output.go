package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/handofflint/handofflint/cmd/internal/destination"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

type outputFlags struct {
	Format []string `help:"${formats}. NAME=FILE writes a further report to a file." placeholder:"NAME[=FILE]" sep:"none"`
	JSON   bool     `help:"The same as --format json."`
	Output string   `help:"Write the main report to a file." short:"o" placeholder:"FILE"`
	Color  string   `help:"auto, always or never." enum:"auto,always,never" default:"auto"`

	Statistics bool `help:"Count the findings by rule and by repository, in place of listing them."`
	Quiet      bool `help:"List only errors, and what fails a file that has none." short:"q"`
}

// output is a report to write. Without a file it goes to standard output.
type output struct {
	format *report.Format
	file   string
	// aside sends the report to standard error, as standard output has another.
	aside bool
	quiet bool
}

func (o output) isPrinted() bool { return o.file == "" || o.file == "-" }

// outputs returns the main report first.
func (f outputFlags) outputs(a *app) ([]output, error) {
	outputs := []output{{file: f.Output}}
	flags := f.Format
	if f.JSON {
		flags = append(flags, "json")
	}
	for _, flag := range flags {
		name, file, further := strings.Cut(flag, "=")
		format := findFormat(a.formats, name)
		fileIsTaken := slices.ContainsFunc(outputs, func(o output) bool { return o.file == file })
		main := &outputs[0]
		switch {
		case format == nil:
			return nil, fmt.Errorf("unknown format %q; write %s", name, prose.List(a.formatNames(), "or"))
		case further && (file == "" || fileIsTaken):
			return nil, fmt.Errorf("--format %s= needs a file of its own", name)
		case further:
			outputs = append(outputs, output{format: format, file: file})
		case main.format != nil && main.format != format:
			return nil, fmt.Errorf("only one report can be the main one; write --format %s=FILE for a further one", name)
		default:
			main.format = format
		}
	}
	main, statistics := &outputs[0], findFormat(a.formats, "statistics")
	if main.format == nil && f.Statistics {
		main.format = statistics
	}
	if main.format == nil {
		main.format = a.formats[0]
	}
	// Counts, and a format's own verdict, would be wrong without the warnings.
	main.quiet = f.Quiet && main.format != statistics && main.format.Refuses == nil
	if f.Statistics && main.format != statistics {
		outputs = append(outputs, output{format: statistics, aside: true})
	}
	return outputs, nil
}

// write writes the files first, so that a closed pipe cannot lose one.
func (f outputFlags) write(a *app, outputs []output, result *engine.Report, options report.Options) error {
	options.Notices, options.Color, options.Version = a.stderr, f.Color == "always", engine.Version()
	var failures []error
	for _, o := range slices.Backward(outputs) {
		failures = append(failures, f.writeOne(a, o, result, options))
	}
	return errors.Join(failures...)
}

func (f outputFlags) writeOne(a *app, o output, result *engine.Report, options report.Options) error {
	options.Quiet = o.quiet
	if o.quiet {
		result = quietened(result)
	}
	if !o.isPrinted() {
		return o.save(result, options)
	}
	out := a.stdout
	if o.aside {
		out = a.stderr
	}
	options.Color = options.Color || f.Color == "auto" && takesColor(out)
	return o.format.Write(out, result, options)
}

func takesColor(out io.Writer) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(out)
}

func (o output) save(result *engine.Report, options report.Options) error {
	var whole bytes.Buffer
	if err := o.format.Write(&whole, result, options); err != nil {
		return err
	}
	file, err := destination.Find(o.file)
	if err != nil {
		return err
	}
	return file.Write(whole.Bytes())
}

// progress shows how far a run is, once it has taken a second.
type progress struct {
	out   io.Writer
	mutex sync.Mutex
	due   time.Time
	shown bool
}

func newProgress(out io.Writer) *progress {
	return &progress{out: out, due: time.Now().Add(time.Second)}
}

func (p *progress) show(done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if now := time.Now(); now.After(p.due) {
		p.due, p.shown = now.Add(time.Second/10), true
		fmt.Fprintf(p.out, "\rchecked %d of %d files", done, total)
	}
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
