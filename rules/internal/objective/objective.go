// Package objective tells an objective that a handoff states from a title that only stands in for one.
package objective

import "github.com/handofflint/handofflint/engine/handoff"

// IsOnlyTitle reports whether the objective was taken from the title, for want of a better one.
func IsOnlyTitle(h *handoff.Handoff) bool { return h.Objective.Node == h.Title.Node }

// IsStated reports whether the handoff has an objective apart from its title.
func IsStated(h *handoff.Handoff) bool { return h.Objective.Stated() && !IsOnlyTitle(h) }
