// Package stamp reads the times that handoffs state.
package stamp

import (
	"maps"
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
	at, err := time.ParseInLocation(time.RFC3339, text, time.UTC)
	if err != nil || at.Year() < 1 || !exactForm().MatchString(text) {
		return Span{}, false
	}
	return Span{at.UTC(), at.UTC()}, true
}

// Zoned reads an ISO 8601 date and time with a zone.
func Zoned(text string) (Span, bool) {
	found, rest := match(zonedForm(), text)
	span, ok := found.span()
	if _, zoned := found.offset(); !ok || !zoned || rest != "" {
		return Span{}, false
	}
	return Span{span.Earliest, span.Earliest}, true
}

// Local reads YYYY-MM-DD HH:mm.
func Local(text string) (Span, bool) {
	const layout = "2006-01-02 15:04"
	at, err := time.Parse(layout, text)
	// Parse alone would take an hour of one digit.
	if err != nil || at.Year() < 1 || at.Format(layout) != text {
		return Span{}, false
	}
	return inAnyZone(at, time.Minute), true
}

// Loose finds a date, and any time after it, however people spell them. A date
// that reads two ways, such as 01/02/2026, is none.
func Loose(text string) (Span, bool) {
	text = text[:min(len(text), 120)]
	if !anyYear().MatchString(text) {
		return Span{}, false
	}
	for i := range len(text) {
		if i > 0 && (isDigit(text[i-1]) || isLetter(text[i-1]) && !isDigit(text[i])) {
			continue
		}
		for _, form := range dateForms() {
			found, rest := match(form, text[i:])
			if _, _, ok := found.monthAndDay(); !ok || rest != "" && isDigit(rest[0]) {
				continue
			}
			if clock, _ := match(timeForm(), rest); found["hour"] == "" {
				maps.Copy(found, clock)
			}
			return found.span()
		}
	}
	return Span{}, false
}

// DayOfYear reads a text that is just a date without a year, such as "Aug 12", "12 August" or "8月12日".
// It returns 0 for any other. Digits alone are no date, as "1/3" may count parts.
func DayOfYear(text string) int {
	found, rest := match(dayForm(), text)
	month, day, ok := found.monthAndDay()
	if !ok || strings.TrimSpace(rest) != "" || month > 12 || day > 31 {
		return 0
	}
	const leapYear = 2000
	return time.Date(leapYear, time.Month(month), day, 0, 0, 0, 0, time.UTC).YearDay()
}

// inAnyZone returns the span of a time without a zone, which may be later by the parts that it leaves out.
func inAnyZone(at time.Time, precision time.Duration) Span {
	return Span{at.Add(-farthestEast), at.Add(precision + farthestWest)}
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return c|0x20-'a' < 26 || c >= 0x80 }
