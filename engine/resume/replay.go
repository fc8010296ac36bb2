package resume

import (
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

// Replay holds the three answers that the document alone gives. One that it
// does not give is empty, and those of a suspect document are [Withheld].
type Replay struct {
	Objective string `json:"objective"`
	// Blocker is the first open one, or "none", or "none stated" where the document is silent.
	Blocker       string `json:"blocker"`
	OtherBlockers int    `json:"other_blockers,omitempty"`
	NextAction    string `json:"next_action"`
}

// NoBlocker is the answer of a handoff that says that it has none, and NoneStated that of one that is silent.
const (
	NoBlocker  = "none"
	NoneStated = "none stated"
)

func (r reading) replay() Replay {
	h := r.Handoff
	if h == nil {
		return Replay{}
	}
	replay := Replay{Objective: r.answer(h.Objective), NextAction: r.nextAction()}
	replay.Blocker, replay.OtherBlockers = r.blocker()
	return replay
}

func (r reading) answer(value handoff.Value) string {
	if !value.Filled() {
		return ""
	}
	return r.shown(value.Text)
}

func (r reading) blocker() (first string, others int) {
	h := r.Handoff
	if len(h.Blockers) > 0 {
		return r.answer(h.MainBlocker()), len(h.Blockers) - 1
	}
	awaited := r.awaitedTasks()
	switch {
	case len(awaited) > 0:
		return r.shown("task " + awaited[0]), len(awaited) - 1
	case h.Task != nil && len(h.Task.BlockedBy) > 0:
		return NoBlocker, 0
	case h.OwesBlocker():
		return "", 0
	case h.BlockersNode == nil:
		return NoneStated, 0
	}
	return NoBlocker, 0
}

// awaitedTasks returns those of a task's blockers that a rule has found to be unfinished.
func (r reading) awaitedTasks() (ids []string) {
	if r.Handoff.Task == nil {
		return nil
	}
	unfinished := map[string]bool{}
	for _, finding := range r.tagged(tag.Blocked) {
		unfinished[finding.Location] = true
	}
	for _, id := range r.Handoff.Task.BlockedBy {
		if unfinished[id.Node.Location()] {
			ids = append(ids, id.Text)
		}
	}
	return ids
}
