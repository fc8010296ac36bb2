package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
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
	File      string          `json:"file"`
	Dialect   handoff.Dialect `json:"dialect"`
	Error     *shownValue     `json:"error"`
	Title     *shownValue     `json:"title"`
	Objective *shownValue     `json:"objective"`
	Owner     *shownValue     `json:"owner"`
	Status    *shownValue     `json:"status"`
	Finished  *shownValue     `json:"finished"`
	Updated   *shownValue     `json:"updated"`
	Branch    *shownValue     `json:"branch"`
	Commit    *shownValue     `json:"commit"`
	// AllDone is where prose calls the whole work done, even if the rest speaks against that.
	AllDone *shownValue `json:"all_done"`
	// DoubtfulStep may be the first step. It is set only where NextSteps is empty.
	DoubtfulStep *shownValue  `json:"doubtful_step"`
	NextSteps    []shownValue `json:"next_steps"`
	Blockers     []shownValue `json:"blockers"`
	Criteria     []shownValue `json:"criteria"`
	Running      []shownValue `json:"running"`
	Completed    []shownValue `json:"completed"`
	Evidence     []shownValue `json:"evidence"`
	Inputs       []shownValue `json:"inputs"`
	Constraints  []shownValue `json:"constraints"`
	Decisions    []shownValue `json:"decisions"`
	// CriteriaEvidence holds the labels that criteria cite. The note of each names its criterion.
	CriteriaEvidence []shownValue `json:"criteria_evidence"`
	Unfilled         []shownValue `json:"unfilled"`
	// Entries holds the entries of a log. The note of each is "newest" or "past".
	Entries   []shownValue `json:"entries"`
	Citations []shownValue `json:"citations"`
	// Details holds what only one dialect says; each note names its key.
	Details []shownValue  `json:"details"`
	Choices []shownChoice `json:"choices,omitempty"`
}

func (c *showCommand) Run(a *app) error {
	options := c.Config.options(a)
	options.Dialect = handoff.Dialect(c.Input.Dialect)
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return err
	}
	document, err := c.Input.load(a, linter, c.File)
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

// shownRow is a part of the model, under the name that people see.
type shownRow struct {
	name   string
	values []shownValue
}

func (d shownDocument) rows() []shownRow {
	one := func(value *shownValue) []shownValue {
		if value == nil {
			return nil
		}
		return []shownValue{*value}
	}
	return []shownRow{
		{"error", one(d.Error)},
		{"title", one(d.Title)},
		{"objective", one(d.Objective)},
		{"owner", one(d.Owner)},
		{"status", one(d.Status)},
		{"finished", one(d.Finished)},
		{"called done", one(d.AllDone)},
		{"updated", one(d.Updated)},
		{"branch", one(d.Branch)},
		{"commit", one(d.Commit)},
		{"doubtful step", one(d.DoubtfulStep)},
		{"next steps", d.NextSteps},
		{"blockers", d.Blockers},
		{"criteria", d.Criteria},
		{"criteria cite", d.CriteriaEvidence},
		{"running", d.Running},
		{"completed", d.Completed},
		{"evidence", d.Evidence},
		{"inputs", d.Inputs},
		{"constraints", d.Constraints},
		{"decisions", d.Decisions},
		{"unfilled", d.Unfilled},
		{"entries", d.Entries},
		{"citations", d.Citations},
		{"details", d.Details},
	}
}

func (d shownDocument) print(a *app) error {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "file\t\t%s\n", report.Plain(d.File))
	if d.Dialect != "" {
		fmt.Fprintf(table, "dialect\t\t%s\n", d.Dialect)
	}
	for _, row := range d.rows() {
		name := row.name
		for _, value := range row.values {
			text := prose.Shorten(value.Text, 200)
			if value.Note != "" && value.Note != value.Text {
				text += " (" + value.Note + ")"
			}
			fmt.Fprintf(table, "%s\t%d:%d\t%s\n", name, value.Line, value.Column, report.Plain(text))
			name = ""
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return printChoices(a.stdout, d.Choices)
}
