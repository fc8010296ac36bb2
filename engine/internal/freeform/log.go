package freeform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/stamp"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	entryWords  = prose.Named("log.entry")
	latestWords = prose.Named("log.latest")
	noMonths    = prose.Named("log.no_month")
)

// logEntry is a node whose title has a date, or a number such as "Session 3".
type logEntry struct {
	handoff.Entry
	number int
	// day counts from the first of January, for a title such as "Aug 12", which has no year.
	day int
	// kind holds the lists that its title introduces. "Done (March 1, 2026)" and "Next (March 2, 2026)" are no log.
	kind concepts
	// isDateLine marks a title such as "Date: 2026-03-01".
	isDateLine bool
}

// findLog looks for a log among a node's children. It marks the older entries as past, and returns the newest.
func (m *mapper) findLog(parent *tree.Node, outer scope) (newest *tree.Node) {
	// Under "Next steps", dates and numbers lay out a plan.
	if len(parent.Children) < 2 || outer.isPast || outer.within.has(lists&^topic) {
		return nil
	}
	var entries []logEntry
	for _, node := range parent.Children {
		if entry, ok := m.asEntry(node); ok {
			entries = append(entries, entry)
		}
	}
	// A title that only dates the entry above it is none itself, unless such are all that the log has.
	if others := slices.DeleteFunc(slices.Clone(entries), func(entry logEntry) bool { return entry.isDateLine }); len(others) > 1 {
		entries = others
	}
	entries = commonestKind(entries)
	if len(entries) < 2 {
		entries = m.repeatedEntries(parent)
	}
	if len(entries) < 2 {
		return nil
	}
	newest = entries[m.newestOf(entries)].Node
	for _, entry := range entries {
		entry.Past = entry.Node != newest
		m.past[entry.Node] = entry.Past
		m.Entries = append(m.Entries, entry.Entry)
	}
	m.markFollowers(parent)
	return newest
}

func (m *mapper) asEntry(node *tree.Node) (logEntry, bool) {
	if node.Kind == tree.Object && node.Parent.Kind == tree.Array {
		date, ok := m.dateUnder(node)
		return logEntry{Entry: handoff.Entry{Value: handoff.Value{Text: date.Text, Node: node}, Written: date}}, ok && m.holdsOpenWork(node)
	}
	isTitle := node.Kind == tree.Section || node.Key != "" && node.Text == ""
	if !isTitle {
		return logEntry{}, false
	}
	entry := logEntry{Entry: handoff.Entry{Value: handoff.Value{Text: node.Key, Node: node}}}
	word, named := m.words(entryWords).Find(node.Key)
	if strings.ContainsAny(node.Key, digits) {
		entry.Written = timeOf(entry.Value)
	} else if !named {
		return entry, false
	}
	if named {
		entry.number = numberBeside(node.Key, word)
	}
	if named && !entry.Written.Valid {
		entry.Written, _ = m.dateUnder(node)
	}
	if !entry.Written.Valid && entry.number == 0 {
		label, _, _ := cutTitle(node.Key)
		entry.day = stamp.DayOfYear(label)
		_, isWord := m.words(noMonths).Opens(node.Key)
		return entry, entry.day > 0 && node.Kind == tree.Section && !isWord
	}
	says := m.keySays(node)
	entry.kind = says & (openWork | blockers | completed | status) &^ outlook
	entry.isDateLine = says.has(dated)
	// "Clean-up (round 3)" is a section that says when it was added.
	if named && entry.kind == 0 && !entry.Written.Valid && strings.ContainsAny(node.Key[:word.Start], "(（") {
		return entry, false
	}
	isDated := entry.Written.Valid && (named || entry.kind != 0 || opensWithDate(node.Key))
	return entry, isDated || entry.number > 0
}

const digits = "0123456789"

// opensWithDate tells "2026-03-01: the till" from "The till (added 2026-03-01)". A weekday and a month may come first.
func opensWithDate(title string) bool {
	before := title[:strings.IndexAny(title, digits)]
	return !strings.ContainsAny(before, "(（") && len(prose.Words(before)) <= 2
}

// numberBeside returns the 3 of "Session 3", "Session #3" or "3rd session", or 0.
func numberBeside(title string, word prose.Match) int {
	after := strings.TrimLeft(title[word.End:], " #-_([")
	rest := strings.TrimLeft(after, digits)
	number := after[:len(after)-len(rest)]
	if number == "" {
		before := strings.TrimRightFunc(title[:word.Start], func(r rune) bool { return r == ' ' || unicode.IsLower(r) })
		number, rest = before[len(strings.TrimRight(before, digits)):], ""
	}
	// A longer number, or one that goes on, is a date, a version or an id.
	goesOn := len(rest) > 1 && strings.ContainsAny(rest[:1], "-./") && strings.ContainsAny(rest[1:2], digits)
	if goesOn && rest[0] == '/' && !strings.Contains(rest[1:], "/") {
		goesOn = false // as in "Round 2/3"
	}
	if len(number) > 3 || goesOn {
		return 0
	}
	value, _ := strconv.Atoi(number)
	return value
}

// dateUnder returns the date that one of a node's first keys gives.
func (m *mapper) dateUnder(node *tree.Node) (handoff.Time, bool) {
	const reach = 4
	for _, member := range node.Children[:min(len(node.Children), reach)] {
		if strings.ContainsAny(member.Text, digits) && m.vocabulary.classify(member.Key).has(dated|updated) {
			date := timeOf(textOf(member))
			return date, date.Valid
		}
	}
	return handoff.Time{}, false
}

func (m *mapper) holdsOpenWork(node *tree.Node) bool {
	return slices.ContainsFunc(node.Children, func(member *tree.Node) bool {
		return m.vocabulary.classify(member.Key).has(nextStep | remaining | blockers)
	})
}

// commonestKind keeps the entries of the kind that most of them have.
func commonestKind(entries []logEntry) []logEntry {
	if len(entries) < 2 {
		return nil
	}
	counts := map[concepts]int{}
	commonest := entries[0].kind
	for _, entry := range entries {
		counts[entry.kind]++
		if counts[entry.kind] > counts[commonest] {
			commonest = entry.kind
		}
	}
	return slices.DeleteFunc(entries, func(entry logEntry) bool { return entry.kind != commonest })
}

// newestOf returns the index of the newest entry. Where two cannot be told apart, the direction of the others decides.
func (m *mapper) newestOf(entries []logEntry) int {
	rises := 0
	for i := 1; i < len(entries); i++ {
		rises += m.compareEntries(entries[i], entries[i-1])
	}
	newest := 0
	for i := 1; i < len(entries); i++ {
		order := m.compareEntries(entries[i], entries[newest])
		if order > 0 || order == 0 && rises >= 0 {
			newest = i
		}
	}
	return newest
}

func (m *mapper) compareEntries(a, b logEntry) int {
	if a.Written.Valid && b.Written.Valid {
		// A day spans all its hours, so only its end can be compared with another day's, and only a time with a time.
		first, second := a.Written, b.Written
		sameForm := first.Latest.Sub(first.Earliest) == second.Latest.Sub(second.Earliest)
		overlap := !first.Earliest.After(second.Latest) && !second.Earliest.After(first.Latest)
		if order := first.Earliest.Compare(second.Earliest); order != 0 && (sameForm || !overlap) {
			return order
		}
	}
	if a.number > 0 && b.number > 0 && a.number != b.number {
		return cmp.Compare(a.number, b.number)
	}
	if a.day > 0 && b.day > 0 && a.day != b.day {
		return compareDays(a.day, b.day)
	}
	return count(m.words(latestWords).In(a.Text)) - count(m.words(latestWords).In(b.Text))
}

// compareDays takes two days that are most of a year apart to lie around New Year, so that January follows December.
func compareDays(a, b int) int {
	const mostOfYear = 275
	if max(a, b)-min(a, b) > mostOfYear {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

// markFollowers handles a flat log, in which an entry's parts stand beside its title, not under it.
// After the last entry, a section may be a standing part of the file, and is history only if the log is flat or its kind comes back.
func (m *mapper) markFollowers(parent *tree.Node) {
	kinds, counts := make([]concepts, len(parent.Children)), map[concepts]int{}
	for i, node := range parent.Children {
		if _, isEntry := m.past[node]; !isEntry {
			kinds[i] = m.keySays(node) & (openWork | blockers | status)
			counts[kinds[i]]++
		}
	}
	last := m.Entries[len(m.Entries)-1].Node
	// Where "Next steps" is all that repeats, the section after it is no part of it.
	leadsParts := !m.keySays(last).has(openWork)
	var above *tree.Node
	for i, node := range parent.Children {
		if _, isEntry := m.past[node]; isEntry {
			above = node
			continue
		}
		if !m.past[above] {
			continue
		}
		isFlat := len(above.Children) == 0
		if isFlat || kinds[i] != 0 && (counts[kinds[i]] > 1 || above != last && leadsParts) {
			m.past[node] = true
		}
	}
}

func timeOf(value handoff.Value) handoff.Time {
	span, ok := stamp.Loose(value.Text)
	return handoff.Time{Value: value, Valid: ok, Earliest: span.Earliest, Latest: span.Latest}
}
