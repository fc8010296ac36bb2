package tasks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/report"
)

// The parts of a handover.
const (
	tasksPart   = "tasks"
	contextPart = "context"
	gitPart     = "git"
	prPart      = "pr"
)

// HandoverOptions are the choices of a handover.
type HandoverOptions struct {
	// Query keeps the tasks whose subject holds it.
	Query string
	// Include names the parts. Without any, the user is asked.
	Include  []string
	Context  string
	SourceID string
	Save     bool
}

// Handover prints the next worker's entry prompt, and may save it as a task.
// The session's list may be nil, if neither its tasks nor saving are wanted.
func (s *Session) Handover(ctx context.Context, options HandoverOptions) error {
	if err := s.chooseParts(ctx, &options); err != nil {
		return err
	}
	open, all, err := s.openTasks(options)
	if err != nil {
		return err
	}
	text := s.compose(ctx, options, open, all)
	if err := ctx.Err(); err != nil {
		return err
	}
	if !options.Save {
		return s.print(text)
	}
	topic := options.Query
	if len(open) > 0 && slices.Contains(options.Include, tasksPart) {
		topic = cmp.Or(topic, open[0].Subject)
	}
	topic = cmp.Or(oneLine(topic), "open work")
	source := cmp.Or(oneLine(options.SourceID), oneLine(s.List.ID()))
	text.linef("")
	text.linef("**Handover Source**: %s", source)
	if err := s.print(text); err != nil {
		return err
	}
	id, err := s.List.Add(ctx, store.Draft{
		Subject: "Handover: " + topic, ActiveForm: "Taking over " + topic, Description: strings.TrimSpace(text.String()),
		Metadata: map[string]string{"source": "handover", "topic": topic, "source_session_id": source},
	})
	if err != nil {
		return err
	}
	return s.print(s.howToResume(id))
}

func (s *Session) chooseParts(ctx context.Context, options *HandoverOptions) error {
	parts := []string{tasksPart, contextPart, gitPart, prPart}
	for _, part := range options.Include {
		if !slices.Contains(parts, part) {
			return fmt.Errorf("--include takes %s, not %q%s", prose.List(parts, "and"), part, prose.Suggest(part, parts))
		}
	}
	if len(options.Include) == 0 {
		if s.Answers == nil {
			return errors.New("there is no terminal to ask on; choose the parts with --include tasks,context,git,pr")
		}
		for i, what := range [...]string{"the incomplete tasks", "context in your own words", "the git state", "the pull request state"} {
			if s.confirm(ctx, "Include "+what+"?") {
				options.Include = append(options.Include, parts[i])
			}
		}
		if len(options.Include) == 0 {
			return cmp.Or(ctx.Err(), errors.New("no part was chosen, so there is nothing to hand over"))
		}
	}
	wanted := slices.Contains(options.Include, contextPart)
	switch {
	case wanted && options.Context == "":
		options.Context = s.ask(ctx, "What should the next worker know?")
	case !wanted && options.Context != "":
		s.warnf("--context is left out, as context is not among the parts chosen")
	}
	return ctx.Err()
}

// openTasks returns the incomplete tasks that match the query, and the whole list.
func (s *Session) openTasks(options HandoverOptions) (open, all store.Tasks, err error) {
	wanted := slices.Contains(options.Include, tasksPart)
	if s.List == nil && (wanted || options.Save) {
		return nil, nil, store.ErrNoList
	}
	if s.List == nil {
		return nil, nil, nil
	}
	all, err = s.List.Read()
	mayBeMissing := !wanted || options.Save // saving creates the list
	excused := mayBeMissing && errors.Is(err, fs.ErrNotExist)
	if err != nil && !excused {
		return nil, nil, err
	}
	query := prose.Fold(options.Query)
	for _, task := range all {
		if !task.Is(store.Completed) && !task.Internal && strings.Contains(prose.Fold(task.Subject), query) {
			open = append(open, task)
		}
	}
	return open, all, nil
}

// oneLine makes a text fit to be a subject or an id.
func oneLine(text string) string {
	visible := strings.Map(func(r rune) rune {
		if prose.IsInvisible(r) && r != '\u200C' && r != '\u200D' {
			return ' '
		}
		return r
	}, secret.Redact(text))
	return report.Plain(strings.Join(strings.Fields(visible), " "))
}

func (s *Session) howToResume(id string) *page {
	out := &page{}
	out.linef("")
	out.linef("Saved as task #%s in %s.", id, s.List.Dir)
	folder := store.FolderName(s.List.ID())
	// Without the first variable, Claude Code may offer no tool that reads the list.
	command := "CLAUDE_CODE_ENABLE_TODO_TOOLS=1 CLAUDE_CODE_TASK_LIST_ID=" + folder + " claude"
	config, _ := store.ConfigDir() // without one, the list is not in it
	parent := filepath.Dir(s.List.Dir)
	switch {
	case folder != s.List.ID() || filepath.Base(parent) != "tasks":
		out.linef("To resume, move that folder to %s and run: %s", filepath.Join(config, "tasks", folder), command)
	case parent == filepath.Join(config, "tasks"):
		out.linef("To resume: %s", command)
	default:
		out.linef("To resume: CLAUDE_CONFIG_DIR=%s %s", prose.ShellPath(filepath.Dir(parent)), command)
	}
	return out
}
