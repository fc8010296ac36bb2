package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/records"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/report"
)

type completeCommand struct {
	File     string      `arg:"" help:"A Markdown handoff, or an active record's reference or topic."`
	Evidence anyText     `help:"What was run and what it showed, to add to the handoff's evidence." placeholder:"TEXT" sep:"none"`
	Resolved bool        `help:"Mark the open blockers as resolved. Without this, they keep the handoff open."`
	Force    bool        `help:"Close a free-form handoff although a step is open."`
	Record   recordFlags `embed:""`
}

func (c *completeCommand) Run(a *app) error {
	keeper, err := c.Record.keeper(a)
	if err != nil {
		return err
	}
	path, err := findRecord(keeper, c.File)
	if err != nil {
		return err
	}
	remark := ""
	if document := plainMarkdown(keeper.Linter, path); document != nil {
		remark, err = c.completePlain(a, keeper, document)
	} else {
		err = keeper.Complete(path, c.completion())
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, "Completed", report.Plain(path+remark))
	return err
}

// plainMarkdown returns a free-form Markdown handoff, or nil. Any error is left for the reading of a record to tell.
func plainMarkdown(linter *engine.Linter, path string) *engine.Document {
	document, err := linter.Load(path)
	if err != nil || document.Handoff == nil || !document.Handoff.IsFreeform() || document.File.Syntax != tree.Markdown {
		return nil
	}
	// Any text can be read as Markdown, but a script that was named by mistake must not be written to.
	if isFound, _ := linter.Finds(path); !isFound && !slices.Contains([]string{".md", ".markdown"}, strings.ToLower(filepath.Ext(path))) {
		return nil
	}
	return document
}

func (c *completeCommand) completePlain(a *app, keeper records.Keeper, document *engine.Document) (remark string, err error) {
	if document.Handoff.Closed() {
		return "", records.Refuse("%s is closed already", document.Path)
	}
	if !c.Force {
		if err := c.refuseOpenWork(a, document.Path); err != nil {
			return "", err
		}
	}
	was, err := keeper.CompletePlain(document, c.completion())
	if was != "" {
		remark = "; its status was " + prose.Quote(was)
	}
	return remark, err
}

// refuseOpenWork passes over the steps that are proved done, as resume does.
func (c *completeCommand) refuseOpenWork(a *app, path string) error {
	verdicts, err := a.receiver(c.Record.Config.options(a)).Assess(a.ctx, engine.Request{Paths: []string{path}})
	if err != nil {
		return err
	}
	for _, verdict := range verdicts {
		if verdict.Start != nil && !verdict.Start.Sure {
			return records.Refuse("%s seems to have open steps, in %s; if all is done, add --force", path, verdict.Start.Lines())
		}
		for _, step := range verdict.Steps {
			if step.State != handoff.Done || step.MetEarly {
				return records.Refuse("%s stays open, as step %d is not ticked: %s; tick it, or add --force",
					path, step.Number, prose.Quote(step.Text))
			}
		}
	}
	return nil
}

func (c *completeCommand) completion() records.Completion {
	return records.Completion{Evidence: c.Evidence.paragraphs(), Resolved: c.Resolved}
}
