package freeform

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// readFields reads the owner, the branch, the commit and the time. For each, the first key that describes the whole handoff counts.
func (m *mapper) readFields() {
	var date handoff.Value
	for _, b := range m.blocks {
		says := b.says & (owner | branch | commit | updated | dated)
		if !b.top && b.node.Kind == tree.Section {
			says &= owner // a heading names it wherever it stands
		} else if !b.top {
			continue
		}
		if says == 0 || b.isPast {
			continue
		}
		field, ok := m.fieldOf(b)
		if !ok {
			continue
		}
		setOnce(&m.Owner, field, says.has(owner) && strings.ContainsFunc(field.Text, unicode.IsLetter))
		setOnce(&m.Branch, field, says.has(branch))
		setOnce(&m.Commit, field, says.has(commit))
		if says.has(updated) && !m.Updated.Valid {
			m.Updated = timeOf(field)
		}
		if says.has(dated) && !timeOf(date).Valid && strings.ContainsAny(field.Text, digits) {
			date = field
		}
	}
	if !m.Updated.Valid && date.Stated() {
		m.Updated = timeOf(date)
	}
	// A log is dated by its newest entry, unless the file states a later time.
	for _, entry := range m.Entries {
		written := entry.Written
		if !entry.Past && written.Valid && (!m.Updated.Valid || written.Earliest.After(m.Updated.Latest)) {
			m.Updated = written
		}
	}
}

// fieldOf returns the first line of what a label introduces.
func (m *mapper) fieldOf(b *block) (handoff.Value, bool) {
	entries, slot := m.entriesOf(b)
	if b.says.has(status) && m.words(unstarted).In(slot.Text) {
		entries = append(entries, slot) // here TODO is a value
	}
	m.noteUnfilled(entries, slot)
	if len(entries) == 0 {
		return handoff.Value{}, false
	}
	field := entries[0]
	field.Text, _, _ = strings.Cut(field.Text, "\n")
	field.Text, _, _ = cutField(field.Text)
	field.Text = strings.Trim(field.Text, " *")
	return field, !m.languages.SaysNone(field.Text)
}

func setOnce(field *handoff.Value, value handoff.Value, applies bool) {
	if applies && !field.Stated() {
		*field = value
	}
}
