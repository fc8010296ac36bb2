package stamp

import (
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/prose"
)

var months = prose.NewPhrases(
	"jan|january|januar|janvier|janv|enero|ene|janeiro", "feb|february|februar|février|févr|febrero|fevereiro|fev",
	"mar|march|märz|mrz|mars|marzo|março", "apr|april|avril|avr|abril|abr", "may|mai|mayo|maio",
	"jun|june|juni|juin|junio|junho", "jul|july|juli|juillet|juil|julio|julho", "aug|august|août|agosto|ago",
	"sep|sept|september|septembre|septiembre|setembro|set", "oct|october|okt|oktober|octobre|octubre|outubro|out",
	"nov|november|novembre|noviembre|novembro", "dec|december|dez|dezember|décembre|diciembre|dic|dezembro",
)

// Loose finds a date, and any time after it, however people spell them. A date
// that reads two ways, such as 01/02/2026, is none.
func Loose(text string) (Span, bool) {
	text = text[:min(len(text), 120)]
	for i := range len(text) {
		if i > 0 && (isDigit(text[i-1]) || isLetter(text[i-1]) && !isDigit(text[i])) {
			continue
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

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c >= 0x80 }

func yearFirst(s *scanner) (m moment, ok bool) {
	gap := func(words ...string) bool {
		found := s.skip(append(words, "-", "/", ".")...)
		s.skip(" ")
		return found
	}
	ok = s.number(&m.year, 4, 4) && gap("年", "년") && s.number(&m.month, 1, 2) && gap("月", "월") && s.number(&m.day, 1, 2)
	s.skip("日", "일")
	return m, ok
}

func yearLast(s *scanner) (m moment, ok bool) {
	ok = s.number(&m.day, 1, 2)
	dotted := strings.HasPrefix(s.rest, ".") // only day-first countries write dots
	ok = ok && s.skip("/", ".", "-") && s.number(&m.month, 1, 2) && s.skip("/", ".", "-") && s.number(&m.year, 4, 4)
	if m.month > 12 {
		m.day, m.month = m.month, m.day
	}
	return m, ok && (dotted || m.day > 12 || m.day == m.month)
}

func monthFirst(s *scanner) (m moment, ok bool) {
	ok = s.month(&m) && s.day(&m) && s.number(&m.year, 4, 4)
	return m, ok
}

func dayFirst(s *scanner) (m moment, ok bool) {
	ok = s.day(&m) && s.month(&m) && s.number(&m.year, 4, 4)
	return m, ok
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
	s.skip("st", "nd", "rd", "th", "er")
	s.filler()
	return ok
}

func (s *scanner) filler() {
	s.skipAll(" .,-/")
	s.skip("de ", "of ")
}

func (s *scanner) timeOfDay(m *moment) {
	m.precision = 24 * time.Hour
	s.skipAll(" ,_~Tt")
	s.skip("at ", "um ", "à ")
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
	if m.zoned = s.skip("UTC", "GMT"); s.rest != "" && !strings.HasPrefix(s.rest, "- ") {
		s.zone(m)
	}
}
