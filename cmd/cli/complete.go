package cli

import (
	"fmt"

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
	completion := records.Completion{Evidence: c.Evidence.paragraphs(), Resolved: c.Resolved}
	remark := ""
	if document, _ := keeper.Linter.Load(path); isPlainMarkdown(document) { // a record's own reading tells any error
		remark, err = c.completePlain(a, keeper, document, completion)
	} else {
		err = keeper.Complete(path, completion)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, "Completed", report.Plain(path+remark))
	return err
}

func isPlainMarkdown(document *engine.Document) bool {
	return document != nil && document.Handoff != nil && document.Handoff.IsFreeform() && document.File.Syntax == tree.Markdown
}

func (c *completeCommand) completePlain(a *app, keeper records.Keeper, document *engine.Document, completion records.Completion) (remark string, err error) {
	if document.Handoff.Closed() {
		return "", records.Refuse("%s is closed already", document.Path)
	}
	verdicts, err := a.receiver(c.Record.Config.options(a)).Assess(a.ctx, engine.Request{Paths: []string{document.Path}})
	if err != nil {
		return "", err
	}
	for _, step := range verdicts[0].Steps {
		if step.State != handoff.Done && !c.Force {
			return "", records.Refuse("%s has an open step on line %d, %s; tick it, or add --force", document.Path, step.Line, prose.Quote(step.Text))
		}
	}
	was, err := keeper.CompletePlain(document, completion)
	if was != "" {
		remark = "; its status was " + prose.Quote(was)
	}
	return remark, err
}
