package cli

import (
	"fmt"
	"slices"
	"strconv"
	"text/tabwriter"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/report"
)

type showCommand struct {
	File    string      `arg:"" help:"The file, or - for standard input."`
	JSON    bool        `help:"Print JSON."`
	Verbose bool        `help:"Say why each value was chosen, and what came second."`
	Input   inputFlags  `embed:""`
	Config  configFlags `embed:""`
}

type shownValue struct {
	Text     string `json:"text"`
	Note     string `json:"note,omitempty"`
	Location string `json:"location"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
}

type shownDocument struct {
	File        string          `json:"file"`
	Dialect     handoff.Dialect `json:"dialect"`
	Error       *shownValue     `json:"error"`
	Title       *shownValue     `json:"title"`
	Objective   *shownValue     `json:"objective"`
	Owner       *shownValue     `json:"owner"`
	Status      *shownValue     `json:"status"`
	Finished    *shownValue     `json:"finished"`
	Updated     *shownValue     `json:"updated"`
	NextSteps   []shownValue    `json:"next_steps"`
	Blockers    []shownValue    `json:"blockers"`
	Criteria    []shownValue    `json:"criteria"`
	Running     []shownValue    `json:"running"`
	Completed   []shownValue    `json:"completed"`
	Evidence    []shownValue    `json:"evidence"`
	Inputs      []shownValue    `json:"inputs"`
	Constraints []shownValue    `json:"constraints"`
	Decisions   []shownValue    `json:"decisions"`
	// Entries holds the entries of a log. The note of each is "newest" or "past".
	Entries   []shownValue `json:"entries"`
	Citations []shownValue `json:"citations"`
	// Details holds what only one dialect says; each note names its key.
	Details []shownValue  `json:"details"`
	Choices []shownChoice `json:"choices,omitempty"`
}

func (c *showCommand) Run(a *app) error {
	options := c.Config.options(a)
	c.Input.apply(a, &options)
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return err
	}
	document, err := linter.Load(c.File)
	if err != nil {
		return err
	}
	shown := showDocument(document)
	if c.Verbose {
		shown.Choices = showChoices(document)
	}
	if c.JSON {
		err = report.EncodeJSON(a.stdout, shown)
	} else {
		err = shown.print(a)
	}
	if err == nil && shown.Error != nil {
		return exitFindings
	}
	return err
}

func showDocument(document *engine.Document) shownDocument {
	file, h := document.File, document.Handoff
	if h == nil {
		h = &handoff.Handoff{}
	}
	one := func(value handoff.Value, note string) *shownValue {
		if !value.Stated() {
			return nil
		}
		shown := showValue(file, value, note)
		return &shown
	}
	plain := func(value handoff.Value) *shownValue { return one(value, "") }
	reference := func(r handoff.Reference) *shownValue { return one(r.Value, r.Path.Text+r.URL.Text) }
	shown := shownDocument{
		File: document.Path, Dialect: document.Dialect,
		Title: plain(h.Title), Objective: plain(h.Objective), Owner: plain(h.Owner),
		Status: one(h.StatusText, string(h.Status)), Finished: plain(h.Finished), Updated: plain(h.Updated.Value),
		NextSteps: showAll(h.NextSteps, plain), Running: showAll(h.Running, plain), Completed: showAll(h.Completed, plain),
		Evidence: showAll(h.Evidence, reference), Inputs: showAll(h.Inputs, reference),
		Constraints: showAll(h.Constraints, plain), Decisions: showAll(h.Decisions, plain),
		Entries: showAll(h.Entries, func(e handoff.Entry) *shownValue {
			if e.Past {
				return one(e.Value, "past")
			}
			return one(e.Value, "newest")
		}),
		Blockers: showAll(h.Blockers, func(b handoff.Blocker) *shownValue {
			if b.Tentative {
				return one(b.Value, "may not block")
			}
			return one(b.Value, b.Owner.Text)
		}),
		Criteria: showAll(h.Criteria, func(c handoff.Criterion) *shownValue {
			return one(c.Value, [...]string{tree.Unchecked: "unmet", tree.Checked: "met"}[c.Met])
		}),
		Citations: showAll(document.Citations(), func(c handoff.Citation) *shownValue {
			if c.Optional {
				return nil
			}
			return one(c.Value, string(c.Kind))
		}),
		Details: showAll(details(h), func(value handoff.Value) *shownValue {
			if !value.Stated() {
				return nil
			}
			return one(value, value.Node.Location())
		}),
	}
	if fault := file.Fault; fault != nil {
		at := file.Position(fault.Range.Start)
		shown.Error = &shownValue{fault.Message, "", "$", at.Line, at.Column}
	}
	return shown
}

func showValue(file *tree.File, value handoff.Value, note string) shownValue {
	at := file.Position(value.Node.Head().Start)
	return shownValue{value.Text, note, value.Node.Location(), at.Line, at.Column}
}

func details(h *handoff.Handoff) []handoff.Value {
	switch {
	case h.Route != nil:
		r := h.Route
		return append([]handoff.Value{r.Producer, r.Next, r.Close, r.Epic, r.Story}, r.Remaining...)
	case h.Packet != nil:
		return slices.Concat(h.Packet.Assumptions, h.Packet.Risks)
	case h.Record != nil:
		r := h.Record
		return []handoff.Value{r.Topic, r.Created.Value, r.Resumed.Value, r.Completed.Value, r.Superseded.Value, r.SupersededBy}
	case h.Task != nil:
		return slices.Concat([]handoff.Value{h.Task.ID}, h.Task.Blocks, h.Task.BlockedBy)
	}
	return nil
}

func showAll[T any](list []T, show func(T) *shownValue) []shownValue {
	shown := []shownValue{}
	for _, entry := range list {
		if value := show(entry); value != nil {
			shown = append(shown, *value)
		}
	}
	return shown
}

func (d shownDocument) print(a *app) error {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "file\t\t%s\ndialect\t\t%s\n", report.Plain(d.File), d.Dialect)
	list := func(name string, values ...shownValue) {
		for _, value := range values {
			text := prose.Shorten(value.Text, 200)
			if value.Note != "" && value.Note != value.Text {
				text += " (" + value.Note + ")"
			}
			fmt.Fprintf(table, "%s\t%s\t%s\n", name, strconv.Itoa(value.Line)+":"+strconv.Itoa(value.Column), report.Plain(text))
			name = ""
		}
	}
	for _, single := range []struct {
		name  string
		value *shownValue
	}{{"error", d.Error}, {"title", d.Title}, {"objective", d.Objective}, {"owner", d.Owner}, {"status", d.Status}, {"finished", d.Finished}, {"updated", d.Updated}} {
		if single.value != nil {
			list(single.name, *single.value)
		}
	}
	list("next steps", d.NextSteps...)
	list("blockers", d.Blockers...)
	list("criteria", d.Criteria...)
	list("running", d.Running...)
	list("completed", d.Completed...)
	list("evidence", d.Evidence...)
	list("inputs", d.Inputs...)
	list("constraints", d.Constraints...)
	list("decisions", d.Decisions...)
	list("entries", d.Entries...)
	list("citations", d.Citations...)
	list("details", d.Details...)
	if err := table.Flush(); err != nil {
		return err
	}
	return printChoices(a.stdout, d.Choices)
}
