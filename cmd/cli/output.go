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
	Format []string `help:"text, json, sarif, github, gitlab, markdown or validator. NAME=FILE writes a further report to a file." placeholder:"NAME[=FILE]" sep:"none"`
	JSON   bool     `help:"The same as --format json."`
	Output string   `help:"Write the main report to a file." short:"o" placeholder:"FILE"`
	Color  string   `help:"auto, always or never." enum:"auto,always,never" default:"auto"`
}

// output is a report to write. Without a file it goes to standard output.
type output struct{ format, file string }

func (o output) isPrinted() bool { return o.file == "" || o.file == "-" }

// outputs returns the main report first.
func (f outputFlags) outputs() ([]output, error) {
	outputs := []output{{file: f.Output}}
	formats := f.Format
	if f.JSON {
		formats = append(formats, "json")
	}
	for _, flag := range formats {
		format, file, further := strings.Cut(flag, "=")
		switch main := &outputs[0]; {
		case !slices.Contains(report.Formats(), format):
			return nil, fmt.Errorf("unknown format %q; write %s", format, prose.List(report.Formats(), "or"))
		case further && (file == "" || slices.ContainsFunc(outputs, func(o output) bool { return o.file == file })):
			return nil, fmt.Errorf("--format %s= needs a file of its own", format)
		case further:
			outputs = append(outputs, output{format, file})
		case main.format != "" && main.format != format:
			return nil, fmt.Errorf("only one report can be the main one; write --format %s=FILE for a further one", format)
		default:
			main.format = format
		}
	}
	if outputs[0].format == "" {
		outputs[0].format = "text"
	}
	return outputs, nil
}

// write writes the files first, so that a closed pipe cannot lose one.
func (f outputFlags) write(a *app, outputs []output, result *engine.Report) error {
	var failures []error
	for _, o := range slices.Backward(outputs) {
		options := report.Options{Notices: a.stderr, Color: f.Color == "always"}
		if o.format != "text" && o.format != "json" {
			options.Version = version()
		}
		if o.isPrinted() {
			options.Color = options.Color || f.Color == "auto" && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(a.stdout)
			failures = append(failures, report.Write(a.stdout, o.format, result, options))
			continue
		}
		failures = append(failures, o.save(result, options))
	}
	return errors.Join(failures...)
}

func (o output) save(result *engine.Report, options report.Options) error {
	var whole bytes.Buffer
	if err := report.Write(&whole, o.format, result, options); err != nil {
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
