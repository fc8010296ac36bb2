package hook

import "github.com/handofflint/handofflint/engine"

func (h Hook) beforeStop(event Event) (Answer, error) {
	result, err := h.checkWorkOf(event)
	if err != nil {
		return Answer{}, err
	}
	v := verdictOn(result.files)
	var answer Answer
	switch {
	case v.failed && !event.Continued:
		answer = v.block()
	case v.failed:
		answer.ForUser = v.text("The agent was let go, as a hook has held it back once already.")
	case len(v.lines) > 0:
		answer.ForUser = v.text("The handoff passes.")
	}
	return answer.telling(result.leftUndone()), nil
}

// checkWorkOf checks the handoffs that the agent who stops answers for.
func (h Hook) checkWorkOf(event Event) (checked, error) {
	before, noted := h.readNote(event)
	if !noted && event.endsCompaction() {
		return checked{}, nil
	}
	if !noted {
		return h.checkUncommitted()
	}
	isItsWork := func(file string) bool {
		path := h.Options.Workspace.Abs(file)
		return !before.Versions[version(path)] && event.author().answersFor(path)
	}
	return h.verify(scope{paths: h.wholeProject, takes: isItsWork})
}

func (h Hook) wholeProject(*engine.Linter) ([]string, error) { return []string{h.project()}, nil }
