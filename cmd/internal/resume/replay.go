package resume

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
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

const (
	noBlocker  = "none"
	noneStated = "none stated"
)

func (r reading) replay() Replay {
	h := r.Handoff
	if h == nil {
		return Replay{}
	}
	answer := func(value handoff.Value) string {
		if prose.IsSlot(value.Text) || strings.TrimSpace(value.Text) == "" {
			return ""
		}
		return r.shown(value.Text)
	}
	replay := Replay{Objective: answer(h.Objective)}
	if len(h.NextSteps) > 0 && !h.Closed() {
		replay.NextAction = answer(h.NextSteps[0])
	}
	switch {
	case len(h.Blockers) > 0:
		firm := max(0, slices.IndexFunc(h.Blockers, func(b handoff.Blocker) bool { return !b.Tentative }))
		replay.Blocker, replay.OtherBlockers = answer(h.Blockers[firm].Value), len(h.Blockers)-1
	case len(r.waitsOn) > 0:
		replay.Blocker, replay.OtherBlockers = r.shown("task "+r.waitsOn[0]), len(r.waitsOn)-1
	case h.Task != nil && len(h.Task.BlockedBy) > 0:
		replay.Blocker = noBlocker
	case h.Status == handoff.Blocked, h.Packet != nil && (h.BlockersNode == nil || h.BlockersNode.Kind != tree.Array || isBlank(h.BlockersNode)):
	case h.BlockersNode == nil:
		replay.Blocker = noneStated
	default:
		replay.Blocker = noBlocker
	}
	return replay
}

// gap is an answer that is not given: where it belongs, the rule that may have said so, and how to mend it.
type gap struct {
	node       *tree.Node
	code, step string
}

func (r Replay) gaps(h *handoff.Handoff) (gaps []gap) {
	if r.Objective == "" {
		place := "a heading or key such as Goal"
		if h.Record != nil {
			place = handoff.GoalSection
		}
		gaps = append(gaps, gap{h.Objective.Node, "missing_objective", "State the objective: say, under " + place + ", what the work is to achieve."})
	}
	if r.Blocker == "" {
		gaps = append(gaps, gap{h.BlockersNode, "status_conflict", "Name what blocks the work, or say that nothing does."})
	}
	if r.NextAction == "" {
		code := "missing_next_step"
		if h.Packet != nil {
			code = "vague_next_step"
		}
		gaps = append(gaps, gap{h.NextStepsNode, code, "Write the next action: one concrete thing to do first."})
	}
	return gaps
}

// isOutline reports a record that has its frontmatter and headings, but nothing under them.
func (r reading) isOutline() bool {
	if h := r.Handoff; h == nil || h.Record == nil || h.Objective.Stated() || len(h.NextSteps) > 0 {
		return false
	}
	for node := range r.File.Root.All() {
		if node.Kind > tree.Section && node.Kind != tree.Comment && !prose.IsSlot(node.Text) && len(prose.Words(node.Statement())) > 0 {
			return false
		}
	}
	return true
}
