package handoff

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// The titles of the sections that a record must have.
const (
	GoalSection     = "Context and goal"
	StateSection    = "Current state"
	EvidenceSection = "Evidence and relevant files"
	NextSection     = "Next action"
)

// RecordSections lists the sections that a record must have, in order.
func RecordSections() []string {
	return []string{GoalSection, StateSection, EvidenceSection, NextSection}
}

// RecordSection returns the first heading with that title, or nil. Case, markup and "&" for "and" make no difference.
func RecordSection(file *tree.File, title string) *tree.Node {
	wanted := prose.Words(title)
	for node := range file.Root.All() {
		if node.Level > 0 && (node.Key == title || slices.Equal(prose.Words(strings.ReplaceAll(node.Key, "&", " and ")), wanted)) {
			return node
		}
	}
	return nil
}

// RecordDate returns the date in a name of the form handoff-YYYY-MM-DD-topic-slug.md.
func RecordDate(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, "handoff-")
	isMarkdown := strings.EqualFold(path.Ext(name), ".md")
	if !ok || !isMarkdown || len(rest) < len(time.DateOnly+"-x.md") || rest[len(time.DateOnly)] != '-' {
		return "", false
	}
	date := rest[:len(time.DateOnly)]
	_, err := time.Parse(time.DateOnly, date)
	return date, err == nil
}

// WorkReference returns the entry of [Record.Work] for an issue, a pull request or another reference.
// Spellings of one path, such as ./docs/plan.md and docs\plan.md, give the same entry.
func WorkReference(reference string) string {
	reference = strings.TrimSuffix(strings.TrimPrefix(prose.Fold(reference), "#"), "/")
	if strings.Contains(reference, "://") {
		reference, _, _ = strings.Cut(reference, "#")
	} else if strings.ContainsAny(reference, `/\`) {
		reference = path.Clean(strings.ReplaceAll(reference, `\`, "/"))
	}
	if reference == "" {
		return ""
	}
	return "reference " + reference
}

// WorkObjective returns the entry of [Record.Work] for an objective.
func WorkObjective(objective string) string {
	words := prose.Terms(objective)
	if len(words) == 0 {
		return ""
	}
	return "objective " + strings.Join(words, " ")
}
