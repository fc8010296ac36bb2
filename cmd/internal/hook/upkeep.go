package hook

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/resume"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/report"
)

// This file has what helps an agent to keep a handoff true: what its receiver will be told, and which steps it has left unticked.

func (h Hook) receiver() resume.Receiver {
	return resume.Receiver{Program: h.Program, Rules: h.Rules, Options: h.Options}
}

// preview tells the writer, once, the state and the start that a receiver will be given. It is a help, so a failure is passed over.
func (h Hook) preview(event Event, files []engine.FileResult) (lines string) {
	for _, file := range files {
		if !file.OK {
			continue
		}
		entries, _ := within(h, checkedBy, func(ctx context.Context) ([]resume.Entry, error) {
			return h.receiver().List(ctx, engine.Request{Paths: []string{file.File}})
		})
		if len(entries) == 0 || entries[0].Suspect {
			continue
		}
		entry := entries[0]
		line := fmt.Sprintf("The receiver of %s will be told that it is %s", entry.ShownName(), entry.Standing)
		switch {
		case entry.IsClosed() || entry.NextStep == "":
			line += "."
		case entry.Unsure:
			line += ", and which lines to read, but no step to start at."
		default:
			line += fmt.Sprintf(", and to start at: %q", prose.Shorten(entry.NextStep, maxText))
		}
		if event.model().once("preview "+realPath(h.Options.Workspace.Abs(file.File)), line) != "" {
			lines = joinLines(lines, report.Plain(line+notesOnSteps(file)))
		}
	}
	return lines
}

// notesOnSteps passes on what would make the start sure. No other note is worth an agent's attention.
func notesOnSteps(file engine.FileResult) (text string) {
	for _, finding := range file.Findings {
		if finding.Severity == engine.Note && finding.HasTag(tag.NextStep) {
			text += fmt.Sprintf(" [%s] %s.", finding.Code, finding.Message)
		}
	}
	return text
}

// stepsDone names the steps of live handoffs that are done or look so, though the handoff does not say it.
// It returns those that the agent has not been told of, by handoff.
func (h Hook) stepsDone(event Event, verdicts []*resume.Verdict) map[*resume.Verdict][]resume.Step {
	fresh := map[*resume.Verdict][]resume.Step{}
	for _, v := range verdicts {
		if v.IsClosed() || v.Suspect || v.Briefing == nil || v.Briefing.History == nil || v.Briefing.History.IsReplaced() {
			continue
		}
		done := slices.DeleteFunc(slices.Clone(v.Steps), func(step resume.Step) bool { return step.State == handoff.Open })
		var texts []string
		for _, step := range done {
			texts = append(texts, step.Text)
		}
		news := event.model().news("steps done in "+realPath(h.Options.Workspace.Abs(v.File)), texts...)
		fresh[v] = slices.DeleteFunc(done, func(step resume.Step) bool { return !slices.Contains(news, step.Text) })
	}
	return fresh
}

// reminder asks an agent to tick the steps that its own work has done since it started, or is empty.
func (h Hook) reminder(event Event) string {
	project := h.projectOf(event)
	before, noted := readNote(event, project)
	// An agent that has moved into a worktree took its note at home.
	if home, ok := h.sessionProject(event); !noted && ok && isLinkedWorktree(project) {
		_, noted = readNote(event, home)
	}
	if !noted || event.isOfSubagent() {
		return ""
	}
	lines, _ := within(h, checkedBy, func(ctx context.Context) (lines []string, err error) { // a reminder is not worth an error
		request := engine.Request{Paths: []string{h.wayTo(project)}, KeepGoing: true}
		request.Select = func(file string) bool { return !h.isPlan(file) }
		verdicts, err := h.receiver().Assess(ctx, request)
		fresh := h.stepsDone(event, verdicts)
		own := sync.OnceValue(func() []string { return writtenHere(ctx, project, before.LastCommit) })
		for _, v := range verdicts {
			steps := slices.DeleteFunc(fresh[v], func(step resume.Step) bool { return !isOwnWork(v, step, own()) })
			if len(steps) > 0 {
				lines = append(lines, remind(v, steps))
			}
		}
		return lines, err
	})
	if len(lines) == 0 {
		return ""
	}
	return listing(h.Program+": your work seems to have done steps that the handoff still lists as open. "+
		"Tick those that are done, or rewrite the steps; if none is done, leave it as it is.", lines, "")
}

// isOwnWork leaves out a step that was done by a commit which the agent only pulled. Where no commit is named, any work here counts.
func isOwnWork(v *resume.Verdict, step resume.Step, ownCommits []string) bool {
	if step.DoneIn != nil {
		return slices.Contains(ownCommits, *step.DoneIn)
	}
	if likeliest := v.Currency.CommitsToCheck; step.State == handoff.LooksDone && len(likeliest) > 0 {
		return slices.Contains(ownCommits, likeliest[0])
	}
	return len(ownCommits)+len(v.Uncommitted) > 0
}

func writtenHere(ctx context.Context, project, since string) []string {
	repository, err := repo.Open(ctx, project, repo.Options{})
	if err != nil {
		return nil
	}
	defer repository.Close()
	ids, _ := repository.WrittenHere(since) // without a reflog, no commit is known to be the agent's
	return ids
}

func remind(v *resume.Verdict, steps []resume.Step) string {
	var reasons []string
	for _, step := range steps {
		reasons = append(reasons, fmt.Sprintf("line %d: %s", step.Line, step.Reason))
	}
	line := v.ShownName() + ", " + strings.Join(reasons, "; ") + "."
	if command := v.TickCommand(steps...); command != "" {
		line += " To tick: `" + command + "`."
	}
	return line
}
