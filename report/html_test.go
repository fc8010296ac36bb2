package report

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/resume"
)

func TestThePageHasARowForEachEntryOfTheList(t *testing.T) {
	now := time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)
	report := &engine.Report{Root: "/teams/shop", Files: []engine.FileResult{
		{File: "0.md", Repository: "."}, {File: "../a/1.md", Repository: "../a"},
		{File: "b/1.md", Repository: "b", Counts: engine.Counts{Errors: 1}}, {File: "b/2.md", Repository: "b"},
		{File: "b/3.md", Repository: "b"}, {File: "b/4.md", Repository: "b"},
		{File: "b/4.json", Repository: "b", Counts: engine.Counts{Notes: 2}},
	}}
	entries := []resume.Entry{
		{File: "../a/1.md", Standing: resume.Open, Written: now.AddDate(0, 0, 2)},
		{File: "b/1.md", Standing: resume.Faulty},
		{File: "b/2.md", Standing: resume.Overtaken},
		{File: "b/3.md", Standing: resume.Blocked, Written: now},
		{File: "b/4.md", Standing: resume.Open, Written: now.AddDate(0, 0, -9), TwinFile: "b/4.json"},
	}
	var got []string
	for _, part := range newPage(report, Options{Handoffs: entries, AsOf: &now}).Repositories {
		for _, row := range part.Rows {
			got = append(got, fmt.Sprintf("%s %s: %s, %d, %s", part.Name, row.Name, row.Standing, row.Counts.Total(), row.Age))
		}
	}
	want := []string{
		"b 4.md: open, 2, 9 days old", "b 3.md: blocked, 0, under a day old", "b 2.md: overtaken, 0, ", "b 1.md: invalid, 1, ",
		"a 1.md: open, 0, dated ahead", "shop 0.md: not checked, 0, ",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestThePageKeepsTextAsText(t *testing.T) {
	const markup = `"><img src=x.example onerror=go()>`
	report := &engine.Report{Files: []engine.FileResult{{
		File: markup, Repository: "a/" + markup, Counts: engine.Counts{Errors: 1},
		Findings: []engine.Finding{{
			File: markup, Code: "odd", Severity: engine.Error, Message: markup, Excerpt: engine.Excerpt{Before: markup, Marked: markup, After: markup},
		}},
	}}}
	entry := resume.Entry{
		File: markup, Stated: resume.Active, Title: markup, Objective: "the " + markup, Owner: markup, Twin: markup,
		NextStep: markup, Blocker: markup, Problem: markup,
	}
	var page strings.Builder
	if err := writeHTML(&page, report, Options{Handoffs: []resume.Entry{entry}, Cause: markup}); err != nil {
		t.Fatal(err)
	}
	const places = 16
	if got := page.String(); strings.Contains(got, "<img") || strings.Count(got, "&lt;img") != places {
		t.Error(got)
	}
}

func TestATextRunsAsMostOfItsWordsDo(t *testing.T) {
	for text, want := range map[string]string{
		"API را اصلاح کنید": "rtl", "לתקן את src/export/invoice_totals.go": "rtl", "Rename the שלום button": "auto", "": "auto",
	} {
		if got := direction(text); got != want {
			t.Errorf("%q runs %s, not %s", text, got, want)
		}
	}
}
