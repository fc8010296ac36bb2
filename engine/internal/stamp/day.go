package stamp

import "time"

// DayOfYear reads a date without a year that a text opens with, such as "Aug 12", "12 August" or "8月12日".
// It returns 0 if there is none. Digits alone are none, as "1/3" may count parts.
func DayOfYear(text string) int {
	for _, read := range [...]func(*scanner, *moment) bool{
		func(s *scanner, m *moment) bool { return s.month(m) && s.day(m) },
		func(s *scanner, m *moment) bool { return s.day(m) && s.month(m) },
		func(s *scanner, m *moment) bool {
			return s.number(&m.month, 1, 2) && s.skipMark(monthMarks) && s.day(m)
		},
	} {
		var date moment
		if read(&scanner{rest: text}, &date) && date.month <= 12 && date.day <= 31 {
			const leapYear = 2000
			return time.Date(leapYear, time.Month(date.month), date.day, 0, 0, 0, 0, time.UTC).YearDay()
		}
	}
	return 0
}
