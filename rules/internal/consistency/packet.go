package consistency

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

func packetConflicts(pass *engine.Pass, h *handoff.Handoff) {
	if len(h.Blockers) == 0 {
		return
	}
	keyOf := func(text string) string { return strings.Join(tenseless(text), " ") }
	done := map[string]handoff.Value{}
	for _, entry := range h.Completed {
		done[keyOf(entry.Text)] = entry
	}
	delete(done, "")
	for _, open := range h.Blockers {
		if entry, ok := done[keyOf(open.Text)]; ok {
			pass.Report(open.Node, "this is unresolved, but %s lists it as done; keep it in the one list where it is true", entry.Node.Location())
		}
	}
	for _, step := range h.NextSteps {
		next := planOf(step.Text)
		i := slices.IndexFunc(h.Blockers, func(open handoff.Blocker) bool { return next.isRuledOutBy(open.Text) })
		if i >= 0 {
			pass.Report(step.Node, "%s rules out the next action: %s; write what can be done now, or remove the entry once it is cleared",
				h.Blockers[i].Node.Location(), prose.Quote(h.Blockers[i].Text))
		}
	}
}

// The kinds of refusal.
const (
	forbidden = iota // the action follows
	unable           // the action follows
	halted           // the action comes first
)

var (
	refusals = prose.Named([]string{
		forbidden: "ban.forbidden",
		unable:    "ban.unable",
		halted:    "ban.halted",
	}...)
	conditions = prose.Named("ban.condition")
	reasons    = prose.Named("ban.reason")
	sequencers = prose.Named("action.sequel")
	// What could not be found out so far is just what to try next.
	investigating = prose.Named("action.inquiry")
	// These go on with an action. Any other word may name another thing, as in "the migration tests".
	adverbials = prose.Named("action.adverbial")
	rehearsals = prose.Named("action.rehearsal")
)

// plan is a next action, as the stems of its parts.
type plan struct {
	// first holds only the first part, and parts all of them, sorted.
	first, parts [][]string
	// waits says that it sets a condition of its own, and rehearses that it is only a trial.
	waits, rehearses bool
}

func planOf(text string) plan {
	p := plan{waits: conditions.In(text), rehearses: rehearsals.In(text)}
	for _, rest := range clauses(text) {
		for rest != "" {
			var part string
			part, rest = cutAt(sequencers, rest)
			if stems := tenseless(part); len(stems) > 0 {
				p.parts = append(p.parts, stems)
			}
		}
	}
	p.first = slices.Clone(p.parts[:min(1, len(p.parts))])
	slices.SortFunc(p.parts, slices.Compare)
	return p
}

func (p plan) isRuledOutBy(entry string) bool {
	for _, clause := range clauses(entry) {
		match, ok := refusals.Find(clause)
		if !ok {
			continue
		}
		subject, rest := clause[:match.Start], clause[match.End:]
		action, _ := cutAt(conditions, rest)
		action, _ = cutAt(reasons, action)
		if verb, passive := strings.CutPrefix(action, " be "); match.List == halted {
			action = subject
		} else if passive { // "The migration must not be run on production"
			verb, tail, _ := strings.Cut(verb, " ")
			action = verb + " " + subject + " " + tail
		}
		gated, parts := conditions.In(entry), p.parts
		// A ban that can be lifted may be lifted by the plan's first part, or by the plan's own condition.
		if gated || match.List != forbidden {
			if p.waits {
				continue
			}
			parts = p.first
		}
		bare := match.List == unable && !gated
		if bare && investigating.In(action) {
			continue
		}
		banned := tenseless(action)
		exact := bare || p.rehearses && !rehearsals.In(action)
		if does(parts, banned, exact) {
			return true
		}
	}
	return false
}

// does reports whether one of the sorted parts is the action or, unless it must be exact, goes on from it.
func does(parts [][]string, action []string, exact bool) bool {
	opensPart := func(stems ...string) bool {
		at, _ := slices.BinarySearchFunc(parts, stems, slices.Compare)
		return at < len(parts) && len(parts[at]) >= len(stems) && slices.Equal(parts[at][:len(stems)], stems)
	}
	if len(action) == 0 || !opensPart(action...) {
		return false
	}
	if _, isPart := slices.BinarySearchFunc(parts, action, slices.Compare); isPart || exact {
		return isPart
	}
	return len(action) == 1 || slices.ContainsFunc(adverbials.Entries(), func(word string) bool {
		return opensPart(append(slices.Clip(action), prose.Stem(word))...)
	})
}

func cutAt(phrases *prose.Phrases, text string) (before, after string) {
	if match, ok := phrases.Find(text); ok {
		return text[:match.Start], text[match.End:]
	}
	return text, ""
}

func clauses(text string) []string {
	for _, stop := range [...]string{". ", ": ", ", ", " - "} {
		text = strings.ReplaceAll(text, stop, ";")
	}
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(";!(—\n", r) })
}
