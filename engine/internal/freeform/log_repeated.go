package freeform

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// repeatedEntries finds a log whose entries repeat one heading, as a tool leaves it that appends its template each time.
func (m *mapper) repeatedEntries(parent *tree.Node) (entries []logEntry) {
	series := repeatedSections(parent)
	at := slices.IndexFunc(series, m.repeatsHandoff)
	if at < 0 {
		return nil
	}
	// In a flat log, an entry starts with the first heading that comes back as often as the steps do.
	steps := series[at]
	last := len(steps) - 1
	at = slices.IndexFunc(series, func(sections []*tree.Node) bool {
		return len(sections) == len(steps) && sections[last].Range.Start > steps[last-1].Range.Start
	})
	for _, node := range series[at] {
		title := handoff.Value{Text: node.Key, Node: node}
		entries = append(entries, logEntry{Entry: handoff.Entry{Value: title, Written: m.dateOfEntry(title)}})
	}
	return entries
}

// repeatedSections groups the sections whose headings differ in nothing but a dated aside, as "Autosave (2026-03-01)" has.
func repeatedSections(parent *tree.Node) (series [][]*tree.Node) {
	places := map[string]int{}
	for _, node := range parent.Children {
		if node.Kind != tree.Section {
			continue
		}
		title := node.Key
		if label, start, end := cutTitle(title); timeOf(handoff.Value{Text: title[start:end]}).Valid {
			title = label
		}
		title = strings.ToLower(strings.TrimSpace(title))
		if _, seen := places[title]; !seen {
			places[title], series = len(series), append(series, nil)
		}
		series[places[title]] = append(series[places[title]], node)
	}
	return slices.DeleteFunc(series, func(sections []*tree.Node) bool { return len(sections) < 2 })
}

// repeatsHandoff reports sections of which one gives steps, and another gives steps too, or a status.
func (m *mapper) repeatsHandoff(sections []*tree.Node) bool {
	var together concepts
	giving := 0
	for _, section := range sections {
		var says concepts
		for node := range section.All() {
			label, _, _ := cutTitle(node.Key)
			// Commands for starting a session are no steps of the work.
			if !m.words(startUp).In(label) && !m.words(background).In(label) {
				says |= m.vocabulary.classify(label)
			}
		}
		if says.has(nextStep | remaining | status) {
			together |= says
			giving++
		}
	}
	return giving > 1 && together.has(nextStep|remaining)
}

// dateOfEntry returns the time that an entry gives in its title, under one of its first keys, or as its first line.
func (m *mapper) dateOfEntry(title handoff.Value) handoff.Time {
	if date := timeOf(title); date.Valid {
		return date
	}
	if date, ok := m.dateUnder(title.Node); ok {
		return date
	}
	if below := title.Node.Children; len(below) > 0 && below[0].Kind == tree.Paragraph {
		line := statement(below[0])
		if date := timeOf(line); date.Valid && opensWithDate(line.Text) {
			return date
		}
	}
	return handoff.Time{}
}
