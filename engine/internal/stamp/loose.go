package stamp

import (
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/prose"
)

var months = prose.Named(
	"month.january", "month.february", "month.march", "month.april", "month.may", "month.june",
	"month.july", "month.august", "month.september", "month.october", "month.november", "month.december",
)

var (
	yearMarks   = prose.Named("date.year")
	monthMarks  = prose.Named("date.month")
	dayMarks    = prose.Named("date.day")
	ordinals    = prose.Named("date.ordinal")
	dateJoiners = prose.Named("date.of")
	timeJoiners = prose.Named("date.at")
)

// Loose finds a date, and any time after it, however people spell them. A date
// that reads two ways, such as 01/02/2026, is none.
func Loose(text string) (Span, bool) {
	text = text[:min(len(text), 120)]
	if !mayHoldYear(text) {
		return Span{}, false
	}
	for i := range len(text) {
		if i > 0 && (isDigit(text[i-1]) || isLetter(text[i-1]) && !isDigit(text[i])) {
			continue
		}
		if date, ok := clockBeforeYear(&scanner{rest: text[i:]}); ok {
			return date.span()
		}
		for _, read := range [...]func(*scanner) (moment, bool){yearFirst, yearLast, monthFirst, dayFirst, (*scanner).isoDate} {
			s := &scanner{rest: text[i:]}
			if date, ok := read(s); ok && (s.rest == "" || !isDigit(s.rest[0])) {
				s.timeOfDay(&date)
				return date.span()
			}
		}
	}
	return Span{}, false
}

// mayHoldYear reports four digits in a row, which every form of date has.
func mayHoldYear(text string) bool {
	run := 0
	for i := 0; i < len(text) && run < 4; i++ {
		run++
		if !isDigit(text[i]) {
			run = 0
		}
	}
	return run == 4
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c >= 0x80 }

func yearFirst(s *scanner) (m moment, ok bool) {
	gap := func(marks *prose.Phrases) bool {
		found := s.skip("-", "/", ".") || s.skipMark(marks)
		s.skip(" ")
		return found
	}
	ok = s.number(&m.year, 4, 4) && gap(yearMarks)
	ok = ok && s.number(&m.month, 1, 2) && gap(monthMarks)
	ok = ok && s.number(&m.day, 1, 2)
	s.skipMark(dayMarks)
	return m, ok
}

func yearLast(s *scanner) (m moment, ok bool) {
	ok = s.number(&m.day, 1, 2)
	dotted := strings.HasPrefix(s.rest, ".") // only day-first countries write dots
	ok = ok && s.skip("/", ".", "-") && s.number(&m.month, 1, 2)
	ok = ok && s.skip("/", ".", "-") && s.number(&m.year, 4, 4)
	if m.month > 12 {
		m.day, m.month = m.month, m.day
	}
	orderIsClear := dotted || m.day > 12 || m.day == m.month
	return m, ok && orderIsClear
}

func monthFirst(s *scanner) (m moment, ok bool) {
	ok = s.month(&m) && s.day(&m) && s.number(&m.year, 4, 4)
	return m, ok
}

func dayFirst(s *scanner) (m moment, ok bool) {
	ok = s.day(&m) && s.month(&m) && s.number(&m.year, 4, 4)
	return m, ok
}

// clockBeforeYear reads what date and git log print: "May  4 10:00:00 UTC 2026" and "May 4 10:00:00 2026 +0200".
func clockBeforeYear(s *scanner) (m moment, ok bool) {
	start := *s
	if !s.month(&m) || !s.day(&m) {
		*s = start
		if !s.day(&m) || !s.month(&m) {
			return m, false
		}
	}
	s.timeOfDay(&m)
	// A zone's name, such as CST, may stand for several offsets.
	s.skipAll(" ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	if m.precision > time.Minute || !s.number(&m.year, 4, 4) {
		return m, false
	}
	if s.skip(" ") && strings.IndexAny(s.rest, "+-") == 0 {
		s.zone(&m)
	}
	return m, true
}

func (s *scanner) month(m *moment) bool {
	if s.rest == "" || !isLetter(s.rest[0]) {
		return false
	}
	match, ok := months.Opens(s.rest)
	m.month, s.rest = match.List+1, s.rest[match.End:]
	s.filler()
	return ok
}

func (s *scanner) day(m *moment) bool {
	ok := s.number(&m.day, 1, 2) && (s.rest == "" || !isDigit(s.rest[0]))
	s.skipMark(ordinals)
	s.filler()
	return ok
}

func (s *scanner) skipMark(marks *prose.Phrases) bool { return s.skip(marks.Entries()...) }

// skipWord passes one of the words, and the space that must follow it.
func (s *scanner) skipWord(words *prose.Phrases) {
	word, rest, spaced := strings.Cut(s.rest, " ")
	if spaced && slices.Contains(words.Entries(), word) {
		s.rest = rest
	}
}

func (s *scanner) filler() {
	s.skipAll(" .,-/")
	s.skipWord(dateJoiners)
}

func (s *scanner) timeOfDay(m *moment) {
	m.precision = 24 * time.Hour
	s.skipAll(" ,_~Tt")
	s.skipWord(timeJoiners)
	if !s.clock(m) {
		return
	}
	s.skipAll(" ")
	if s.skip("PM", "pm") && m.hour < 12 {
		m.hour += 12
	} else if s.skip("AM", "am") && m.hour == 12 {
		m.hour = 0
	}
	s.skipAll(" (")
	m.zoned = s.skip("UTC", "GMT")
	if s.rest != "" && !strings.HasPrefix(s.rest, "- ") {
		s.zone(m)
	}
}
