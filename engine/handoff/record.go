package handoff

import (
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/prose"
)

// RecordSections lists the sections that a record must have, in order.
func RecordSections() []string {
	return []string{"Context and goal", "Current state", "Evidence and relevant files", "Next action"}
}

// RecordDate returns the date in a name of the form handoff-YYYY-MM-DD-topic-slug.md.
func RecordDate(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, "handoff-")
	if !ok || len(rest) < len(time.DateOnly+"-x.md") || !strings.HasSuffix(rest, ".md") || rest[len(time.DateOnly)] != '-' {
		return "", false
	}
	date := rest[:len(time.DateOnly)]
	_, err := time.Parse(time.DateOnly, date)
	return date, err == nil
}

// WorkReference returns the entry of [Record.Work] for an issue, a pull request or another reference.
func WorkReference(reference string) string {
	reference = strings.TrimSuffix(strings.TrimPrefix(prose.Fold(reference), "#"), "/")
	if strings.Contains(reference, "://") {
		reference, _, _ = strings.Cut(reference, "#")
	}
	if reference == "" {
		return ""
	}
	return "reference " + reference
}

// WorkObjective returns the entry of [Record.Work] for an objective.
func WorkObjective(objective string) string {
	words := prose.Words(objective)
	if len(words) == 0 {
		return ""
	}
	return "objective " + strings.Join(words, " ")
}
