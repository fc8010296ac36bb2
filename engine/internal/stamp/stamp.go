// Package stamp reads the times that handoffs state.
package stamp

import (
	"strings"
	"time"
)

// Span is all the instants that a stated time could mean.
type Span struct{ Earliest, Latest time.Time }

// The world's zones run from UTC-12 to UTC+14.
const (
	farthestEast = 14 * time.Hour
	farthestWest = 12 * time.Hour
)

// Exact reads YYYY-MM-DDTHH:MM:SS, up to six fractional digits, and Z or an offset.
func Exact(text string) (Span, bool) {
	const seconds = "dddd-dd-ddTdd:dd:dd"
	if len(text) <= len(seconds) || !hasForm(text[:len(seconds)], seconds) {
		return Span{}, false
	}
	zone := text[len(seconds):]
	if fraction, ok := strings.CutPrefix(zone, "."); ok {
		zone = strings.TrimLeft(fraction, "0123456789")
		if digits := len(fraction) - len(zone); digits < 1 || digits > 6 {
			return Span{}, false
		}
	}
	if zone != "Z" && !hasForm(zone, "+dd:dd") && !hasForm(zone, "-dd:dd") {
		return Span{}, false
	}
	return Zoned(text)
}

// Zoned reads an ISO 8601 date and time with a zone.
func Zoned(text string) (Span, bool) {
	s := scanner{rest: text}
	moment, ok := s.isoDate()
	ok = ok && s.skip("T", "t", " ") && s.clock(&moment) && s.zone(&moment)
	if !ok || s.rest != "" {
		return Span{}, false
	}
	moment.precision = 0
	return moment.span()
}

// Local reads YYYY-MM-DD HH:mm.
func Local(text string) (Span, bool) {
	if !hasForm(text, "dddd-dd-dd dd:dd") {
		return Span{}, false
	}
	return Loose(text)
}

// hasForm compares a text with a pattern in which "d" is any digit.
func hasForm(text, form string) bool {
	if len(text) != len(form) {
		return false
	}
	for i := range len(form) {
		if form[i] == 'd' && !isDigit(text[i]) || form[i] != 'd' && form[i] != text[i] {
			return false
		}
	}
	return true
}

func isDigit(c byte) bool { return c-'0' < 10 }

type moment struct {
	year, month, day            int
	hour, minute, second, nanos int
	precision                   time.Duration // how much later it could be, for the parts left out
	offset                      time.Duration
	zoned                       bool
}

func (m moment) span() (Span, bool) {
	at := time.Date(m.year, time.Month(m.month), m.day, m.hour, m.minute, m.second, m.nanos, time.UTC)
	// time.Date turns 30 February into a day of March.
	isDate := m.year >= 1 && int(at.Month()) == m.month && at.Day() == m.day
	isTime := m.hour <= 23 && m.minute <= 59 && m.second <= 59
	if !isDate || !isTime {
		return Span{}, false
	}
	if m.zoned {
		return Span{at.Add(-m.offset), at.Add(m.precision - m.offset)}, true
	}
	return Span{at.Add(-farthestEast), at.Add(m.precision + farthestWest)}, true
}
