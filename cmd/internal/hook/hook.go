// Package hook answers the events of coding agents.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// Hook answers events with one set of rules and options.
type Hook struct {
	// Program is the name that answers call the program by.
	Program string
	// Context ends the checks and their git processes.
	Context context.Context
	Rules   []*engine.Rule
	Options engine.Options
	// SessionFolder is the absolute folder that the session started in, if the client says.
	SessionFolder string

	deadlines deadlines
	plans     plans
}

// Answer handles one event, within ten seconds.
func (h Hook) Answer(event Event) (Answer, error) {
	var handle func(Hook, Event) (Answer, error)
	switch event.moment {
	case sessionStart:
		handle = Hook.atSessionStart
	case subagentStart:
		handle = Hook.atAgentStart
	case edit:
		handle = Hook.afterEdit
	case sessionStop, subagentStop:
		handle = Hook.beforeStop
	default:
		return Answer{}, nil
	}
	workspace, err := engine.NewWorkspace(cmp.Or(event.Folder, "."))
	if err != nil {
		return Answer{}, fmt.Errorf("cannot enter the event's cwd: %w", err)
	}
	h.Options.Workspace = workspace
	if event.borrowed && h.hasOwnHook(event) {
		return Answer{}, nil
	}
	h.plans = plansOf(cmp.Or(h.SessionFolder, workspace.Root()))
	if h.deadlines == nil {
		h.deadlines = deadlinesFromNow(h.Context)
	}
	return handle(h, event)
}

// hasOwnHook reports whether the client's own settings send the event here too. That hook then answers alone.
func (h Hook) hasOwnHook(event Event) bool {
	file := filepath.Join(cmp.Or(h.SessionFolder, h.projectOf(event)), event.client.Settings)
	return event.client.Command(settingsIn(file), event.Name, h.Program) != nil
}

// atSessionStart takes the note first: it is quick, and the briefing may use up the time.
func (h Hook) atSessionStart(event Event) (Answer, error) {
	event.rememberRole()
	noted, err := h.atAgentStart(event)
	if err != nil {
		return Answer{}, err
	}
	briefing, err := within(h, checkedBy, func(ctx context.Context) (Answer, error) {
		bounded := h
		bounded.Context = ctx
		return bounded.atStart(event)
	})
	if errors.Is(err, errLate) {
		late := fmt.Sprintf("%s ran out of time, and left this project's handoffs unchecked. Run `%[1]s resume` before you rely on one.", h.Program)
		briefing, err = Answer{ForUser: late, ForModel: late}, nil
	}
	return briefing.telling(noted.ForUser), err
}

func (h Hook) atAgentStart(event Event) (Answer, error) {
	_, err := within(h, notedBy, func(ctx context.Context) (struct{}, error) { return struct{}{}, h.takeNote(ctx, event) })
	if err == nil {
		return Answer{}, nil
	}
	const maxCause = 300
	return Answer{ForUser: h.Program + " could not note how the handoffs stand, so the agent will answer for all that are uncommitted: " +
		prose.Shorten(report.Plain(err.Error()), maxCause)}, nil
}

// Handoffs keeps the files that a search would take, under their shortest names.
// It goes on past a file whose project has a bad configuration, and returns those faults beside the other files.
func Handoffs(linter *engine.Linter, files []string) ([]string, error) {
	var handoffs []string
	var faults []error
	for _, file := range files {
		found, err := linter.Finds(file)
		if found {
			handoffs = append(handoffs, shorten(linter.Workspace(), file))
		}
		faults = withFault(faults, err)
	}
	return handoffs, errors.Join(faults...)
}

// withFault adds a fault, unless it is nil or is there already.
func withFault(faults []error, fault error) []error {
	if fault == nil || slices.ContainsFunc(faults, func(known error) bool { return known.Error() == fault.Error() }) {
		return faults
	}
	return append(faults, fault)
}

// isPlan takes a file under its name in a report.
func (h Hook) isPlan(file string) bool { return h.plans.include(h.Options.Workspace.Abs(file)) }

// shorten names a file from the workspace's root, if it lies inside it.
func shorten(workspace *engine.Workspace, file string) string {
	name, err := filepath.Rel(workspace.Root(), workspace.Abs(file))
	if err != nil || !filepath.IsLocal(name) {
		return file
	}
	return name
}
