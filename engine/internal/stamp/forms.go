package stamp

import (
	"regexp"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/prose"
)

// This file has the ways to write a time. Each group's name is a key of [parts].

const (
	year     = `(?P<year>\d{4})`
	month    = `(?P<month>\d\d?)`
	day      = `(?P<day>\d\d?)`
	seconds  = `(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?`
	offset   = `(?P<sign>[-+−])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?` // +05:30, +0530 or +05
	zone     = `(?:(?P<utc>[Zz])|` + offset + `)`
	gap      = `[-/., ]`
	ornament = `(?:[\x{2000}-\x{2BFF}\x{FE0F}\x{1F000}-\x{1FFFF}] ?)*` // a dash, an arrow or an emoji
	anyWord  = `(?P<name>[A-Za-z\x{80}-\x{10FFFF}]+)`                  // which has to be a month's name
	dashed   = year + `-(?P<month>\d\d)-(?P<day>\d\d)`
	undashed = year + `(?P<month>\d\d)(?P<day>\d\d)`

	// Without colons, only the full HHMMSS is surely a time.
	clock = `(?:(?P<hour>\d\d?)[:h時时](?P<minute>\d\d)(?::` + seconds + `)?|(?P<hour>\d\d)(?P<minute>\d\d)` + seconds + `)`
)

var (
	anyYear   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(year) })
	exactForm = sync.OnceValue(func() *regexp.Regexp {
		return opening(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,6})?(?:Z|[-+](?:[01]\d|2[0-3]):[0-5]\d)$`)
	})
	zonedForm = sync.OnceValue(func() *regexp.Regexp { return opening(either(dashed, undashed) + `[Tt ]` + clock + zone) })
	timeForm  = sync.OnceValue(func() *regexp.Regexp { return opening(timeOfDay()) })
	dayForm   = sync.OnceValue(func() *regexp.Regexp {
		return opening(either(month+marks("date.month")+` ?`+day+marks("date.day"), namedDay()))
	})
)

// dateForms are tried in this order.
var dateForms = sync.OnceValue(func() []*regexp.Regexp {
	after := func(list string) string { return either(`[-/.]`, marks(list)) + ` ?` }
	return []*regexp.Regexp{
		// As date and git log print it: "May 4 10:00:00 UTC 2026" or "May 4 10:00:00 2026 +0200".
		// A zone's name, such as CST, may stand for several offsets.
		opening(namedDay() + timeOfDay() + `[ A-Z]*\b` + year + `(?: ` + offset + `)?`),
		opening(year + after("date.year") + month + after("date.month") + day + marks("date.day") + `?`),
		opening(day + `(?P<separator>[-/.])` + month + `[-/.]` + year),
		opening(namedDay() + year),
		opening(undashed),
	}
})

// namedDay is the form of "March 14th, " and of "14 de marzo de ".
func namedDay() string {
	ordinal, of := marks("date.ordinal"), `(?:`+marks("date.of")+` )?`
	name := ornament + anyWord + `(?:` + gap + `+|$)` + of
	return either(name+day+either(ordinal, `\b`)+gap+`*`+of, day+ordinal+`?`+gap+`*`+of+name)
}

// timeOfDay is the form of what may follow a date, such as " at 3:30 PM (UTC+9)".
func timeOfDay() string {
	return `[ ,_~Tt]*(?:` + marks("date.at") + ` )?` + clock + ` *(?P<half>AM|am|PM|pm)?[ (]*(?P<utc>UTC|GMT)?` + zone + `?`
}

// marks is the form of any entry of a language list.
func marks(list string) string {
	var quoted []string
	for _, entry := range prose.Named(list).Entries() {
		quoted = append(quoted, regexp.QuoteMeta(entry))
	}
	return either(quoted...)
}

func either(forms ...string) string { return `(?:` + strings.Join(forms, `|`) + `)` }

func opening(form string) *regexp.Regexp { return regexp.MustCompile(`^` + form) }
