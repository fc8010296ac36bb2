package stamp

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/prose"
)

var months = prose.Named(
	"month.january", "month.february", "month.march", "month.april", "month.may", "month.june",
	"month.july", "month.august", "month.september", "month.october", "month.november", "month.december",
)

// parts holds the texts of a form's groups. It is nil where the form does not fit.
type parts map[string]string

// match reads a form at the start of a text.
func match(form *regexp.Regexp, text string) (found parts, rest string) {
	groups := form.FindStringSubmatch(text)
	if groups == nil {
		return nil, text
	}
	found = parts{}
	for i, name := range form.SubexpNames() {
		if name != "" && groups[i] != "" {
			found[name] = groups[i]
		}
	}
	return found, text[len(groups[0]):]
}

// number gives 0 for a part that is left out.
func (p parts) number(name string) int {
	number, _ := strconv.Atoi(cmp.Or(p[name], "0"))
	return number
}

// monthAndDay reports whether the parts name a day in only one way. That day need not exist.
func (p parts) monthAndDay() (month, day int, ok bool) {
	month, day = p.number("month"), p.number("day")
	switch {
	case p["name"] != "":
		named, isMonth := months.Opens(p["name"])
		return named.List + 1, day, isMonth
	case p["separator"] == "":
		return month, day, p != nil
	case month > 12:
		return day, month, true
	}
	return month, day, day > 12 || day == month || p["separator"] == "." // only day-first countries write dots
}

func (p parts) offset() (offset time.Duration, zoned bool) {
	hours, minutes := p.number("hours"), p.number("minutes")
	if p["sign"] == "" || hours > 23 || minutes > 59 {
		return 0, p["utc"] != ""
	}
	offset = time.Duration(hours)*time.Hour + time.Duration(minutes)*time.Minute
	if p["sign"] != "+" {
		return -offset, true
	}
	return offset, true
}

func (p parts) span() (Span, bool) {
	month, day, _ := p.monthAndDay()
	year, hour, minute, second := p.number("year"), p.number("hour"), p.number("minute"), p.number("second")
	if half := strings.ToUpper(p["half"]); half == "PM" && hour < 12 {
		hour += 12
	} else if half == "AM" && hour == 12 {
		hour = 0
	}
	nanos, _ := strconv.Atoi((p["fraction"] + "000000000")[:9])
	at := time.Date(year, time.Month(month), day, hour, minute, second, nanos, time.UTC)
	// time.Date turns 30 February into a day of March.
	isDate := year >= 1 && int(at.Month()) == month && at.Day() == day
	if !isDate || hour > 23 || minute > 59 || second > 59 {
		return Span{}, false
	}
	var precision time.Duration // how much later it could be, for the parts left out
	if p["hour"] == "" {
		precision = 24 * time.Hour
	} else if p["second"] == "" {
		precision = time.Minute
	}
	if offset, zoned := p.offset(); zoned {
		return Span{at.Add(-offset), at.Add(precision - offset)}, true
	}
	return inAnyZone(at, precision), true
}
