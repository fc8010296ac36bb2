package handoff

import (
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file has what a receiver asks of a handoff. The rules that hold work and the receiver's verdict must agree on it.

// Filled reports whether the value says something: it is neither blank nor a slot such as "[goal]".
func (v Value) Filled() bool { return strings.TrimSpace(v.Text) != "" && !prose.IsSlot(v.Text) }

// Ended reports whether nothing is left to pick up: the work is closed, or is called finished and has no next step.
func (h *Handoff) Ended() bool { return h.Closed() || h.Finished.Stated() && len(h.NextSteps) == 0 }

// FirmBlocker returns the first blocker that is not tentative. Without one, it is not stated.
func (h *Handoff) FirmBlocker() Value {
	for _, blocker := range h.Blockers {
		if !blocker.Tentative {
			return blocker.Value
		}
	}
	return Value{}
}

// MainBlocker returns the first blocker that is not tentative, or else the first. Without any, it is not stated.
func (h *Handoff) MainBlocker() Value {
	if firm := h.FirmBlocker(); firm.Stated() {
		return firm
	}
	if len(h.Blockers) > 0 {
		return h.Blockers[0].Value
	}
	return Value{}
}

// OwesBlocker reports whether the handoff should say what blocks the work, or that nothing does, and fails to.
func (h *Handoff) OwesBlocker() bool {
	if len(h.Blockers) > 0 {
		return !h.MainBlocker().Filled()
	}
	if h.Status == Blocked {
		return true
	}
	list := h.BlockersNode
	return h.Packet != nil && (list == nil || list.Kind != tree.Array || list.IsBlank())
}
