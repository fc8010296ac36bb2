package stamp

import (
	"strconv"
	"strings"
	"time"
)

type scanner struct{ rest string }

func (s *scanner) skip(options ...string) bool {
	for _, option := range options {
		if rest, ok := strings.CutPrefix(s.rest, option); ok {
			s.rest = rest
			return true
		}
	}
	return false
}

func (s *scanner) skipAll(characters string) { s.rest = strings.TrimLeft(s.rest, characters) }

func (s *scanner) number(into *int, least, most int) bool {
	digits := 0
	for digits < min(most, len(s.rest)) && isDigit(s.rest[digits]) {
		digits++
	}
	if digits < least {
		return false
	}
	*into, _ = strconv.Atoi(s.rest[:digits])
	s.rest = s.rest[digits:]
	return true
}

func (s *scanner) isoDate() (m moment, ok bool) {
	ok = s.number(&m.year, 4, 4)
	dashed := s.skip("-")
	ok = ok && s.number(&m.month, 2, 2) && s.skip("-") == dashed && s.number(&m.day, 2, 2)
	return m, ok
}

// clock reads a time of day, and changes nothing if there is none.
func (s *scanner) clock(into *moment) bool {
	try, m := *s, *into
	if !try.number(&m.hour, 1, 2) {
		return false
	}
	// Without colons, only the full HHMMSS is surely a time.
	compact := !try.skip(":", "h", "時", "时")
	if !try.number(&m.minute, 2, 2) {
		return false
	}
	m.precision = time.Minute
	if (compact || try.skip(":")) && try.number(&m.second, 2, 2) {
		m.precision = 0
		if len(try.rest) > 1 && isDigit(try.rest[1]) && try.skip(".", ",") {
			digits := try.rest[:len(try.rest)-len(strings.TrimLeft(try.rest, "0123456789"))]
			m.nanos, _ = strconv.Atoi((digits + "00000000")[:9])
			try.rest = try.rest[len(digits):]
		}
	} else if compact {
		return false
	}
	*s, *into = try, m
	return true
}

func (s *scanner) zone(m *moment) bool {
	if s.skip("Z", "z") {
		m.zoned = true
		return true
	}
	sign := time.Duration(1)
	if s.skip("-", "−") {
		sign = -1
	} else if !s.skip("+") {
		return false
	}
	var hours, minutes int
	if !s.number(&hours, 1, 2) {
		return false
	}
	// The minutes may follow at once, after a colon, or not at all: +0530, +05:30 and +05.
	hasMinutes := s.number(&minutes, 2, 2)
	if !hasMinutes && s.skip(":") && !s.number(&minutes, 2, 2) {
		return false
	}
	if hours > 23 || minutes > 59 {
		return false
	}
	m.offset, m.zoned = sign*(time.Duration(hours)*time.Hour+time.Duration(minutes)*time.Minute), true
	return true
}
