// Package shared holds what the rules of several topics ask about a handoff.
package shared

import "github.com/handofflint/handofflint/engine/handoff"

// ObjectiveIsTitle reports whether the objective was taken from the title, for want of a better one.
func ObjectiveIsTitle(h *handoff.Handoff) bool { return h.Objective.Node == h.Title.Node }

// StatesObjective reports whether the handoff has an objective apart from its title.
func StatesObjective(h *handoff.Handoff) bool { return h.Objective.Stated() && !ObjectiveIsTitle(h) }
