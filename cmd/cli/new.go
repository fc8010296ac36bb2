package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"

	"github.com/handofflint/handofflint/cmd/internal/records"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

type newCommand struct {
	Topic     string      `arg:"" optional:"" help:"A few words that name the work. A template needs none."`
	Dir       string      `help:"The folder of records (default: records: in the configuration)." placeholder:"DIR"`
	Reference anyText     `help:"The issue, pull request or key that identifies the work." placeholder:"R" sep:"none"`
	Objective anyText     `help:"The text of \"Context and goal\". It also identifies the work." placeholder:"TEXT" sep:"none"`
	State     anyText     `help:"The text of \"Current state\"." placeholder:"TEXT" sep:"none"`
	Evidence  anyText     `help:"The text of \"Evidence and relevant files\"." placeholder:"TEXT" sep:"none"`
	Next      anyText     `help:"The text of \"Next action\"." placeholder:"TEXT" sep:"none"`
	Owner     string      `help:"Who holds the work." placeholder:"NAME"`
	Blocker   anyText     `help:"Something that stops the work; repeat it for each." placeholder:"TEXT" sep:"none"`
	Replace   bool        `help:"Let each text flag replace all of its section, even text that was written by hand."`
	Reopen    bool        `help:"Make the closed record of this work active again." xor:"choice"`
	Separate  bool        `help:"Write a new record even if there is one of this work." xor:"choice"`
	Dialect   string      `help:"Write nothing, but print a starting file: handoff-v1, packet, routed, or the template of a declared dialect." placeholder:"NAME"`
	Record    recordFlags `embed:""`
}

// anyText holds every value of a repeated flag. A value may begin with a dash, as a Markdown list does.
type anyText []string

// paragraphs returns the values as one text, with a paragraph for each.
func (t *anyText) paragraphs() string { return strings.Join(*t, "\n\n") }

func (t *anyText) Decode(context *kong.DecodeContext) error {
	token := context.Scan.Peek()
	text, _ := token.Value.(string)
	if token.IsEOL() || token.InferredType() == kong.FlagToken && !strings.ContainsFunc(text, unicode.IsSpace) {
		return errors.New("expected a text")
	}
	if text != "" {
		*t = append(*t, text)
	}
	context.Scan.Pop()
	return nil
}

func (c *newCommand) draft() records.Draft {
	return records.Draft{
		Topic:      c.Topic,
		References: c.Reference,
		Objective:  c.Objective.paragraphs(),
		State:      c.State.paragraphs(),
		Evidence:   c.Evidence.paragraphs(),
		Next:       c.Next.paragraphs(),
		Owner:      c.Owner,
		Blockers:   c.Blocker,
		Replace:    c.Replace,
	}
}

func (c *newCommand) Run(a *app) error {
	keeper, err := c.Record.keeper(a)
	if err != nil {
		return err
	}
	draft := c.draft()
	dialect := handoff.Dialect(c.Dialect)
	if dialect != "" && dialect != handoff.DialectRecord {
		text, err := keeper.StartingFile(dialect, draft)
		if err == nil {
			_, err = fmt.Fprint(a.stdout, text)
		}
		return err
	}
	if c.Topic == "" {
		return records.ErrNoTopic
	}
	folder, err := c.folder(keeper.Linter, a.name)
	if err != nil {
		return err
	}
	choice := records.UpdateActive
	if c.Reopen {
		choice = records.Reopen
	} else if c.Separate {
		choice = records.Separate
	}
	// A record without these is better than none.
	if err := draft.NoteCheckout(folder); err != nil {
		a.complain(fmt.Errorf("warning: the branch, the commit and the uncommitted files are not noted: %w", err))
	}
	path, outcome, err := keeper.New(folder, draft, choice)
	if err != nil {
		return err
	}
	path = filepath.ToSlash(path)
	_, err = fmt.Fprintf(a.stdout, "%s %s\nResume it with: %s resume %s\n",
		outcome, report.Plain(path), a.name, report.Plain(prose.ShellPath(path)))
	if err != nil || outcome != records.Created || c.Separate {
		return err
	}
	namesakes, err := keeper.Namesakes(folder, c.Topic, path)
	for _, other := range namesakes {
		a.complain(fmt.Errorf("warning: %s is active, and has the same topic; if it is the same work, run: %s supersede %s %s",
			report.Plain(other), a.name, report.Plain(prose.ShellPath(other)), report.Plain(prose.ShellPath(path))))
	}
	return err
}

func (c *newCommand) folder(linter *engine.Linter, program string) (string, error) {
	if c.Dir != "" {
		return c.Dir, nil
	}
	folder, err := recordsFolder(linter)
	if err == nil && folder == "" {
		err = fmt.Errorf("no folder of records is declared; run `%s init --records DIR`, or pass --dir DIR", program)
	}
	return folder, err
}
