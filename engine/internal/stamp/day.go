package stamp

import (
	"strings"
	"time"
)

// DayOfYear reads a text that is just a date without a year, such as "Aug 12", "12 August" or "8月12日".
// It returns 0 for any other. Digits alone are no date, as "1/3" may count parts.
func DayOfYear(text string) int {
	for _, read := range [...]func(*scanner, *moment) bool{
		func(s *scanner, m *moment) bool { return s.month(m) && s.day(m) },
		func(s *scanner, m *moment) bool { return s.day(m) && s.month(m) },
		markedDay,
	} {
		var date moment
		s := &scanner{rest: text}
		isWhole := read(s, &date) && strings.TrimSpace(s.rest) == ""
		if isWhole && date.month <= 12 && date.day <= 31 {
			const leapYear = 2000
			return time.Date(leapYear, time.Month(date.month), date.day, 0, 0, 0, 0, time.UTC).YearDay()
		}
	}
	return 0
}

func markedDay(s *scanner, m *moment) bool {
	hasMonth := s.number(&m.month, 1, 2) && s.skipMark(monthMarks)
	s.skip(" ")
	return hasMonth && s.number(&m.day, 1, 2) && s.skipMark(dayMarks)
}
