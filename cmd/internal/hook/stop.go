package hook

import "github.com/handofflint/handofflint/engine"

func (h Hook) beforeStop(event Event) (Answer, error) {
	event.rememberRole()
	result, err := h.checkWorkOf(event)
	if err != nil {
		return Answer{}, err
	}
	v := verdictOn(h.withoutGiven(event.person(), result.files))
	var answer Answer
	switch {
	case v.failed && !event.Continued:
		answer = v.block(h.Program)
	case v.failed:
		answer.ForUser = v.text(h.Program, "The agent was let go, as a hook has held it back once already.")
	case len(v.lines) > 0:
		answer.ForUser = v.text(h.Program, "The handoff passes.")
	}
	// An agent that was held back once is let go, and a reminder would be used up unheard.
	if !event.Continued && !v.failed {
		answer.Objection = h.reminder(event)
	}
	faults := event.person().once("configurations", badConfigurations(h.Program, result.faults))
	return answer.telling(joinLines(result.lackOfTime(h.Program), faults)), nil
}

// checkWorkOf checks the project that the agent is in, and the session's if the agent has gone from there to another repository.
// Whoever works in a linked worktree leaves the main one to others.
func (h Hook) checkWorkOf(event Event) (checked, error) {
	project := h.projectOf(event)
	result, err := h.checkWorkIn(project, event)
	home, ok := h.sessionProject(event)
	if !ok || home == project || isLinkedWorktree(project) {
		return result, err
	}
	if _, noted := readNote(event, home); !noted {
		return result, err
	}
	atHome, errAtHome := h.checkWorkIn(home, event)
	return result.with(atHome).despite(err, errAtHome), nil
}

// checkWorkIn checks the handoffs of one project that the agent who stops answers for.
func (h Hook) checkWorkIn(project string, event Event) (result checked, err error) {
	before, noted := readNote(event, project)
	whole := scope{paths: func(*engine.Linter) ([]string, error) { return []string{h.wayTo(project)}, nil }}
	switch {
	case noted:
		whole.takes = func(file string) bool {
			path := h.Options.Workspace.Abs(file)
			return !before.Versions[version(path)] && event.author().answersFor(path)
		}
		result, err = h.verify(whole)
	case !event.isOfInternalAgent():
		result, err = h.checkUncommitted(whole)
	}
	result.files = h.withoutReceived(result.files, before.LastCommit)
	return result, err
}
