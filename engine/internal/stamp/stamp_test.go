package stamp

import (
	"slices"
	"testing"
	"time"
)

func TestLooseReadsEverySpelling(t *testing.T) {
	want, _ := Loose("2026-03-14")
	for _, text := range []string{
		"2026/3/14", "2026.03.14", "20260314", "14.03.2026", "14/03/2026", "03/14/2026", "March 14, 2026", "Sat, 14 Mar 2026", "14th of March 2026", "14-Mar-2026",
		"14. März 2026", "14 de marzo de 2026", "14 de março de 2026", "14 mars 2026", "2026年3月14日", "2026년 3월 14일", "Session end (2026-03-14)",
	} {
		if got, ok := Loose(text); !ok || got != want {
			t.Errorf("%q gives %v, %t", text, got, ok)
		}
	}
	if want.Earliest != time.Date(2026, 3, 13, 10, 0, 0, 0, time.UTC) || want.Latest != time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC) {
		t.Errorf("a bare date spans %v", want)
	}
	for _, text := range []string{"01/02/2026", "2026-02-30", "2025-02-XX", "v1.2.3", "yesterday"} {
		if got, ok := Loose(text); ok {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func TestLooseReadsZones(t *testing.T) {
	for _, text := range []string{"2026-03-14T15:30:00Z", "2026-03-14 15:30 UTC", "2026-03-14 16:30 +0100", "Mar 14, 2026 at 3:30 PM GMT", "2026-03-15 00:30 (UTC+9)"} {
		if got, _ := Loose(text); got.Earliest != time.Date(2026, 3, 14, 15, 30, 0, 0, time.UTC) {
			t.Errorf("%q starts at %v", text, got.Earliest)
		}
	}
}

func TestLooseReadsAYearAfterTheClock(t *testing.T) {
	for text, same := range map[string]string{
		"Sat Mar 14 15:30:00 UTC 2026":    "2026-03-14T15:30:00Z",
		"Sat Mar 14 03:30:00 PM UTC 2026": "2026-03-14T15:30:00Z",
		"Sat Mar 14 16:30:00 2026 +0100":  "2026-03-14T15:30:00Z",
		"Sat Mar 14 18:30:00 +03 2026":    "2026-03-14T15:30:00Z",
		"Sa 7. Mär 15:30:00 CET 2026":     "2026-03-07 15:30:00",
		"Sat Mar  7 15:30:00 PST 2026":    "2026-03-07 15:30:00",
	} {
		want, _ := Loose(same)
		if got, ok := Loose(text); !ok || got != want {
			t.Errorf("%q gives %v, %t", text, got, ok)
		}
	}
}

func TestTheStrictFormsTakeNothingElse(t *testing.T) {
	for _, form := range []struct {
		read      func(string) (Span, bool)
		good, bad []string
	}{
		{
			Exact, []string{"2026-03-14T15:30:00Z", "2026-03-14T15:30:00.123456-23:59"},
			[]string{"2026-03-14T15:30Z", "2026-03-14T5:30:00Z", "2026-03-14T15:30:00.1234567Z", "2026-03-14T15:30:00+24:00", "0000-03-14T15:30:00Z"},
		},
		{
			Zoned, []string{"2026-03-14 15:30z", "20260314T153000,5+0530", "2026-03-14T15:30−05"},
			[]string{"2026-03-14T15:30", "2026-0314T15:30Z", "2026-03-14T15:30+530", "2026-02-30T15:30Z", "2026-03-14T15:30Z "},
		},
		{Local, []string{"2026-03-14 05:30"}, []string{"2026-03-14 5:30", "2026-03-14  5:30", "2026-03-14 24:00", "2026-03-14 05:30:00"}},
	} {
		for i, text := range slices.Concat(form.good, form.bad) {
			if _, ok := form.read(text); ok != (i < len(form.good)) {
				t.Errorf("%q gives %t", text, ok)
			}
		}
	}
}

func TestDayOfYear(t *testing.T) {
	for text, want := range map[string]int{"Feb 3rd": 34, "3 de febrero": 34, "2月3日": 34, "📅 Feb 3": 34, "2/3": 0, "Step 3": 0, "Feb 3, late": 0} {
		if got := DayOfYear(text); got != want {
			t.Errorf("%q gives %d, not %d", text, got, want)
		}
	}
}
